-- | A Par monad whose tasks can perform effects, and which is therefore not deterministic.
module Control.Monad.Par.IO (ParIO, IVar, runParIO) where

import Control.Monad.Fix (MonadFix)
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Par.Class
import Control.Monad.Par.Internal (IVar, Par)
import qualified Control.Monad.Par.Internal as Par

-- | A parallel computation with effects.
newtype ParIO a = ParIO (Par a)
  deriving (Functor, Applicative, Monad, MonadFix)

instance MonadIO ParIO where
  liftIO = ParIO . Par.unsafeParIO

instance ParFuture IVar ParIO where
  spawn_ (ParIO action) = ParIO (spawn_ action)
  get = ParIO . get

instance ParIVar IVar ParIO where
  fork (ParIO action) = ParIO (fork action)
  new = ParIO new
  put_ variable = ParIO . put_ variable

-- | The result, once every task has ended or waits for ever.
runParIO :: ParIO a -> IO a
runParIO (ParIO action) = Par.runParIO action
