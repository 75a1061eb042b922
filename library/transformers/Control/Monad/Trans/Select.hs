-- | Searches: actions that choose their result by how it will be judged.
module Control.Monad.Trans.Select
  ( Select, select, runSelect, mapSelect, SelectT (..), runSelectT, mapSelectT, selectToContT, selectToCont
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap, (>=>))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Trans.Class (MonadTrans (..))
import Control.Monad.Trans.Cont (ContT (..))
import Data.Functor.Identity (Identity (..))

-- | From a way to judge results, a result.
newtype SelectT r m a = SelectT ((a -> m r) -> m a)

-- | 'SelectT' with no other effect.
type Select r = SelectT r Identity

instance Functor m => Functor (SelectT r m) where
  fmap f m = SelectT (\judge -> f <$> runSelectT m (judge . f))

instance Monad m => Applicative (SelectT r m) where
  pure = lift . pure
  (<*>) = ap

instance Monad m => Monad (SelectT r m) where
  m >>= f = SelectT $ \judge ->
    let continue a = runSelectT (f a) judge in runSelectT m (continue >=> judge) >>= continue

instance MonadPlus m => Alternative (SelectT r m) where
  empty = lift mzero
  a <|> b = SelectT (\judge -> runSelectT a judge `mplus` runSelectT b judge)

instance MonadPlus m => MonadPlus (SelectT r m)
instance MonadTrans (SelectT r) where lift = SelectT . const
instance MonadFail m => MonadFail (SelectT r m) where fail = lift . fail
instance MonadIO m => MonadIO (SelectT r m) where liftIO = lift . liftIO

-- | A search from a function.
select :: ((a -> r) -> a) -> Select r a
select choose = SelectT (\judge -> Identity (choose (runIdentity . judge)))

-- | The chosen result.
runSelect :: Select r a -> (a -> r) -> a
runSelect m judge = runIdentity (runSelectT m (Identity . judge))

-- | Changes the chosen result.
mapSelect :: (a -> a) -> Select r a -> Select r a
mapSelect = mapSelectT . fmap

-- | The chosen result.
runSelectT :: SelectT r m a -> (a -> m r) -> m a
runSelectT (SelectT choose) = choose

-- | Changes the inner action.
mapSelectT :: (m a -> m a) -> SelectT r m a -> SelectT r m a
mapSelectT f m = SelectT (f . runSelectT m)

-- | Continues with the chosen result.
selectToContT, selectToCont :: Monad m => SelectT r m a -> ContT r m a
selectToContT m = ContT (\continue -> runSelectT m continue >>= continue)
selectToCont = selectToContT
