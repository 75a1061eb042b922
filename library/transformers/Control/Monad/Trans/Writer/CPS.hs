-- | Actions with output that is carried along evaluated, so that long loops take constant space.
module Control.Monad.Trans.Writer.CPS
  ( Writer, writer, runWriter, execWriter, mapWriter, WriterT, writerT, runWriterT, execWriterT, mapWriterT
  , tell, listen, listens, pass, censor, liftCallCC, liftCatch
  ) where

import Control.Applicative (Alternative)
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix)
import Control.Monad.IO.Class (MonadIO)
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Trans.State.Strict (StateT (..), modify')
import qualified Control.Monad.Trans.State.Strict as State
import Data.Functor.Identity (Identity (..))

-- | Adds output to a monad.
newtype WriterT w m a = WriterT {carrying :: StateT w m a}
  deriving (Functor, Applicative, Alternative, Monad, MonadPlus, MonadFail, MonadFix, MonadIO)

instance MonadTrans (WriterT w) where lift = WriterT . lift

-- | Output, and no other effect.
type Writer w = WriterT w Identity

-- | An action from its result and output.
writer :: (Monoid w, Monad m) => (a, w) -> WriterT w m a
writer (a, w) = a <$ tell w

-- | The result and the output.
runWriter :: Monoid w => Writer w a -> (a, w)
runWriter = runIdentity . runWriterT

-- | The output.
execWriter :: Monoid w => Writer w a -> w
execWriter = snd . runWriter

-- | Changes the result and the output.
mapWriter :: (Monoid w, Monoid w') => ((a, w) -> (b, w')) -> Writer w a -> Writer w' b
mapWriter = mapWriterT . fmap

-- | The inverse of 'runWriterT'.
writerT :: (Functor m, Monoid w) => m (a, w) -> WriterT w m a
writerT m = WriterT $ StateT $ \before -> (\(a, w) -> (a,) $! before <> w) <$> m

-- | The result and the output.
runWriterT :: Monoid w => WriterT w m a -> m (a, w)
runWriterT m = runStateT (carrying m) mempty

-- | The output.
execWriterT :: (Monad m, Monoid w) => WriterT w m a -> m w
execWriterT m = State.execStateT (carrying m) mempty

-- | Changes the inner action.
mapWriterT :: (Monad n, Monoid w, Monoid w') => (m (a, w) -> n (b, w')) -> WriterT w m a -> WriterT w' n b
mapWriterT f m = lift (f (runWriterT m)) >>= writer

-- | Adds to the output.
tell :: (Monoid w, Monad m) => w -> WriterT w m ()
tell w = WriterT (modify' (<> w))

-- | Gives an action's output beside its result.
listen :: (Monoid w, Monad m) => WriterT w m a -> WriterT w m (a, w)
listen = listens id

-- | Gives part of an action's output beside its result.
listens :: (Monoid w, Monad m) => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f = mapWriterT (fmap (\(a, w) -> ((a, f w), w)))

-- | Changes an action's output by a function that it gives.
pass :: (Monoid w, Monoid w', Monad m) => WriterT w m (a, w -> w') -> WriterT w' m a
pass = mapWriterT (fmap (\((a, f), w) -> (a, f w)))

-- | Changes an action's output.
censor :: (Monoid w, Monad m) => (w -> w) -> WriterT w m a -> WriterT w m a
censor = mapWriterT . fmap . fmap

-- | Lifts @callCC@. An escape drops the output.
liftCallCC :: CallCC m (a, w) (b, w) -> CallCC (WriterT w m) a b
liftCallCC callCC body = WriterT (State.liftCallCC callCC (\escape -> carrying (body (WriterT . escape))))

-- | Lifts @catchE@.
liftCatch :: Catch e m (a, w) -> Catch e (WriterT w m) a
liftCatch catch m handler = WriterT (State.liftCatch catch (carrying m) (carrying . handler))
