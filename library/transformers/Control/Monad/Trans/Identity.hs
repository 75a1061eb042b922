-- | The transformer that adds nothing.
module Control.Monad.Trans.Identity (IdentityT (..), mapIdentityT, liftCallCC, liftCatch) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

-- | The inner monad under another name.
newtype IdentityT m a = IdentityT {runIdentityT :: m a}
  deriving (Functor, Foldable, Traversable, Applicative, Alternative, Monad, MonadPlus, MonadFail, MonadFix, MonadIO)

instance MonadTrans IdentityT where
  lift = IdentityT

instance Eq1 m => Eq1 (IdentityT m) where
  liftEq equal (IdentityT a) (IdentityT b) = liftEq equal a b

instance Ord1 m => Ord1 (IdentityT m) where
  liftCompare order (IdentityT a) (IdentityT b) = liftCompare order a b

instance Show1 m => Show1 (IdentityT m) where
  liftShowsPrec one many precedence (IdentityT m) =
    showsUnaryWith (liftShowsPrec one many) "IdentityT" precedence m

instance (Eq1 m, Eq a) => Eq (IdentityT m a) where (==) = eq1
instance (Ord1 m, Ord a) => Ord (IdentityT m a) where compare = compare1
instance (Show1 m, Show a) => Show (IdentityT m a) where showsPrec = showsPrec1
instance (Read1 m, Read a) => Read (IdentityT m a) where readsPrec = readsPrec1

instance Read1 m => Read1 (IdentityT m) where
  liftReadsPrec one many =
    readsData (readsUnaryWith (liftReadsPrec one many) "IdentityT" IdentityT)

instance MonadZip m => MonadZip (IdentityT m) where
  mzipWith f (IdentityT a) (IdentityT b) = IdentityT (mzipWith f a b)

instance Contravariant m => Contravariant (IdentityT m) where
  contramap f = mapIdentityT (contramap f)

-- | Changes the inner action.
mapIdentityT :: (m a -> n b) -> IdentityT m a -> IdentityT n b
mapIdentityT f = IdentityT . f . runIdentityT

-- | Lifts @callCC@.
liftCallCC :: CallCC m a b -> CallCC (IdentityT m) a b
liftCallCC callCC body = IdentityT $ callCC $ \escape -> runIdentityT (body (IdentityT . escape))

-- | Lifts @catchE@.
liftCatch :: Catch e m a -> Catch e (IdentityT m) a
liftCatch catch m handler = IdentityT (runIdentityT m `catch` (runIdentityT . handler))
