-- | Actions with many results. It obeys the monad laws only if the order of the inner effects does not matter.
module Control.Monad.Trans.List (ListT (..), mapListT, liftCallCC, liftCatch) where

import Control.Applicative (Alternative (..), liftA2)
import Control.Monad (MonadPlus)
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Data.Functor.Classes
import Data.Functor.Contravariant (Contravariant (..))

-- | An action that gives a list.
newtype ListT m a = ListT {runListT :: m [a]}
  deriving (Functor, Foldable, Traversable)

instance Applicative m => Applicative (ListT m) where
  pure a = ListT (pure [a])
  ListT f <*> ListT a = ListT (liftA2 (<*>) f a)

instance Applicative m => Alternative (ListT m) where
  empty = ListT (pure [])
  ListT a <|> ListT b = ListT (liftA2 (++) a b)

instance Monad m => Monad (ListT m) where m >>= f = ListT (runListT m >>= fmap concat . mapM (runListT . f))
instance Monad m => MonadFail (ListT m) where fail _ = empty
instance Monad m => MonadPlus (ListT m)
instance MonadTrans ListT where lift = ListT . fmap pure
instance MonadIO m => MonadIO (ListT m) where liftIO = lift . liftIO
instance (Eq1 m, Eq a) => Eq (ListT m a) where ListT a == ListT b = eq1 a b
instance (Ord1 m, Ord a) => Ord (ListT m a) where compare (ListT a) (ListT b) = compare1 a b
instance (Read1 m, Read a) => Read (ListT m a) where readsPrec = readsData (readsUnaryWith readsPrec1 "ListT" ListT)
instance (Show1 m, Show a) => Show (ListT m a) where
  showsPrec precedence = showsUnaryWith showsPrec1 "ListT" precedence . runListT

-- | Changes the inner action.
mapListT :: (m [a] -> n [b]) -> ListT m a -> ListT n b
mapListT f = ListT . f . runListT

-- | Lifts @callCC@.
liftCallCC :: CallCC m [a] [b] -> CallCC (ListT m) a b
liftCallCC callCC body = ListT $ callCC $ \escape -> runListT (body (ListT . escape . pure))

-- | Lifts @catchE@.
liftCatch :: Catch e m [a] -> Catch e (ListT m) a
liftCatch catch m handler = ListT (runListT m `catch` (runListT . handler))

instance Contravariant m => Contravariant (ListT m) where
  contramap f = ListT . contramap (map f) . runListT
