-- | Actions that are given what follows them.
module Control.Monad.Trans.Cont
  ( Cont, cont, runCont, evalCont, mapCont, withCont, reset, shift
  , ContT (..), evalContT, mapContT, withContT, callCC, resetT, shiftT, liftLocal
  ) where

import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Trans.Class (MonadTrans (..))
import Data.Functor.Identity (Identity (..))

-- | Adds continuations to a monad. The first parameter is the final result.
newtype ContT r m a = ContT {runContT :: (a -> m r) -> m r}

-- | Continuations, and no other effect.
type Cont r = ContT r Identity

instance Functor (ContT r m) where
  fmap f = withContT (. f)

instance Applicative (ContT r m) where
  pure a = ContT ($ a)
  first <*> second = first >>= (<$> second)
  first *> second = first >>= const second

instance Monad (ContT r m) where
  m >>= f = ContT $ \next -> runContT m (\a -> runContT (f a) next)
  {-# INLINE (>>=) #-}

instance MonadTrans (ContT r) where
  lift m = ContT (m >>=)

instance MonadFail m => MonadFail (ContT r m) where
  fail = lift . fail

instance MonadIO m => MonadIO (ContT r m) where
  liftIO = lift . liftIO

-- | An action from a function of its continuation.
cont :: ((a -> r) -> r) -> Cont r a
cont f = ContT (\next -> Identity (f (runIdentity . next)))

-- | The final result, given the last continuation.
runCont :: Cont r a -> (a -> r) -> r
runCont m final = runIdentity (runContT m (Identity . final))

-- | The result.
evalCont :: Cont r r -> r
evalCont m = runCont m id

-- | Changes the final result.
mapCont :: (r -> r) -> Cont r a -> Cont r a
mapCont = mapContT . fmap

-- | Changes the continuation.
withCont :: ((b -> r) -> a -> r) -> Cont r a -> Cont r b
withCont f m = cont (runCont m . f)

-- | Delimits the continuation that 'shift' takes.
reset :: Cont r r -> Cont r' r
reset = resetT

-- | Takes the continuation up to the nearest 'reset'.
shift :: ((a -> r) -> Cont r r) -> Cont r a
shift f = cont (evalCont . f)

-- | The inner action.
evalContT :: Monad m => ContT r m r -> m r
evalContT m = runContT m return

-- | Changes the inner action.
mapContT :: (m r -> m r) -> ContT r m a -> ContT r m a
mapContT f m = ContT (f . runContT m)

-- | Changes the continuation.
withContT :: ((b -> m r) -> a -> m r) -> ContT r m a -> ContT r m b
withContT f m = ContT (runContT m . f)

-- | Gives an action a way to end at once with a result.
callCC :: ((a -> ContT r m b) -> ContT r m a) -> ContT r m a
callCC body = ContT $ \next -> runContT (body (ContT . const . next)) next

-- | Delimits the continuation that 'shiftT' takes.
resetT :: Monad m => ContT r m r -> ContT r' m r
resetT = lift . evalContT

-- | Takes the continuation up to the nearest 'resetT'.
shiftT :: Monad m => ((a -> m r) -> ContT r m r) -> ContT r m a
shiftT f = ContT (evalContT . f)

-- | Lifts @local@, given @ask@ too. The continuation runs in the old environment.
liftLocal :: Monad m => m r' -> ((r' -> r') -> m r -> m r) -> (r' -> r') -> ContT r m a -> ContT r m a
liftLocal ask local f m = ContT $ \next -> ask >>= \outer -> local f (runContT m (local (const outer) . next))
