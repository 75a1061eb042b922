-- | Monads whose values can be zipped.
module Control.Monad.Zip (MonadZip (..)) where

import Control.Monad (liftM2)
import Data.Functor.Identity (Identity)
import Data.List.NonEmpty (NonEmpty)
import qualified Data.List.NonEmpty as NonEmpty

-- | Define 'mzip' or 'mzipWith'.
class Monad m => MonadZip m where
  mzip :: m a -> m b -> m (a, b)
  mzip = mzipWith (,)
  mzipWith :: (a -> b -> c) -> m a -> m b -> m c
  mzipWith f a b = uncurry f <$> mzip a b
  munzip :: m (a, b) -> (m a, m b)
  munzip = NonEmpty.unzip

instance MonadZip [] where { mzipWith = zipWith; munzip = unzip }
instance MonadZip NonEmpty where mzipWith = NonEmpty.zipWith
instance MonadZip Maybe where mzipWith = liftM2
instance MonadZip Identity where mzipWith = liftM2
