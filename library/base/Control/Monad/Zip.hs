-- | Monads whose values can be zipped.
module Control.Monad.Zip (MonadZip (..)) where

import Control.Monad (liftM2)
import Data.Functor.Identity (Identity)
import Data.List.NonEmpty (NonEmpty)
import qualified Data.List.NonEmpty as NonEmpty
import Data.Monoid (Alt (..), Dual, First, Last, Product, Sum)
import Data.Ord (Down)
import Data.Proxy (Proxy)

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
instance MonadZip Down where mzipWith = liftM2
instance MonadZip Dual where mzipWith = liftM2
instance MonadZip First where mzipWith = liftM2
instance MonadZip Last where mzipWith = liftM2
instance MonadZip Product where mzipWith = liftM2
instance MonadZip Proxy where mzipWith = liftM2
instance MonadZip Sum where mzipWith = liftM2
deriving instance MonadZip f => MonadZip (Alt f)
