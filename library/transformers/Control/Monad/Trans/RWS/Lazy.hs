-- | Actions with an environment, output and a state. Each step's triple is taken apart lazily.
module Control.Monad.Trans.RWS.Lazy
  ( RWS, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS
  , RWST (..), evalRWST, execRWST, mapRWST, withRWST
  , reader, ask, local, asks, writer, tell, listen, listens, pass, censor, state, get, put, modify, gets
  , liftCallCC, liftCallCC', liftCatch
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

-- | Adds an environment, output and a state to a monad.
newtype RWST r w s m a = RWST {runRWST :: r -> s -> m (a, s, w)}

-- | An environment, output and a state, and no other effect.
type RWS r w s = RWST r w s Identity

instance Functor m => Functor (RWST r w s m) where
  fmap f = mapRWST (fmap (\ ~(a, s, w) -> (f a, s, w)))

instance (Monoid w, Monad m) => Applicative (RWST r w s m) where
  pure a = RWST $ \_ s -> return (a, s, mempty)
  (<*>) = ap

instance (Monoid w, Monad m) => Monad (RWST r w s m) where
  m >>= f = RWST $ \r s -> do
    ~(a, next, w) <- runRWST m r s
    ~(b, final, more) <- runRWST (f a) r next
    return (b, final, w <> more)
  {-# INLINE (>>=) #-}

instance (Monoid w, MonadPlus m) => Alternative (RWST r w s m) where
  empty = RWST $ \_ _ -> mzero
  a <|> b = RWST $ \r s -> runRWST a r s `mplus` runRWST b r s

instance (Monoid w, MonadPlus m) => MonadPlus (RWST r w s m)

instance (Monoid w, MonadFix m) => MonadFix (RWST r w s m) where
  mfix f = RWST $ \r s -> mfix (\ ~(a, _, _) -> runRWST (f a) r s)

instance Monoid w => MonadTrans (RWST r w s) where
  lift m = RWST $ \_ s -> m >>= \a -> return (a, s, mempty)

instance (Monoid w, MonadFail m) => MonadFail (RWST r w s m) where
  fail = lift . fail

instance (Monoid w, MonadIO m) => MonadIO (RWST r w s m) where
  liftIO = lift . liftIO

instance Contravariant m => Contravariant (RWST r w s m) where
  contramap f = mapRWST (contramap (\ ~(a, s, w) -> (f a, s, w)))

-- | An action from a function of the environment and the state.
rws :: (r -> s -> (a, s, w)) -> RWS r w s a
rws f = RWST (\r -> Identity . f r)

-- | The result, the final state and the output.
runRWS :: RWS r w s a -> r -> s -> (a, s, w)
runRWS m r = runIdentity . runRWST m r

-- | The result and the output.
evalRWS :: RWS r w s a -> r -> s -> (a, w)
evalRWS m r s = case runRWS m r s of (a, _, w) -> (a, w)

-- | The final state and the output.
execRWS :: RWS r w s a -> r -> s -> (s, w)
execRWS m r s = case runRWS m r s of (_, final, w) -> (final, w)

-- | Changes the result, the final state and the output.
mapRWS :: ((a, s, w) -> (b, s, w')) -> RWS r w s a -> RWS r w' s b
mapRWS = mapRWST . fmap

-- | Changes the environment and the state first.
withRWS :: (r' -> s -> (r, s)) -> RWS r w s a -> RWS r' w s a
withRWS = withRWST

-- | The result and the output.
evalRWST :: Monad m => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = runRWST m r s >>= \ ~(a, _, w) -> return (a, w)

-- | The final state and the output.
execRWST :: Monad m => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = runRWST m r s >>= \ ~(_, final, w) -> return (final, w)

-- | Changes the inner action.
mapRWST :: (m (a, s, w) -> n (b, s, w')) -> RWST r w s m a -> RWST r w' s n b
mapRWST f m = RWST (\r -> f . runRWST m r)

-- | Changes the environment and the state first.
withRWST :: (r' -> s -> (r, s)) -> RWST r w s m a -> RWST r' w s m a
withRWST f m = RWST (\r -> uncurry (runRWST m) . f r)

-- | 'asks'.
reader :: (Monoid w, Monad m) => (r -> a) -> RWST r w s m a
reader = asks

-- | The environment.
ask :: (Monoid w, Monad m) => RWST r w s m r
ask = asks id

-- | Runs an action in a changed environment.
local :: (r -> r) -> RWST r w s m a -> RWST r w s m a
local f m = RWST (runRWST m . f)

-- | Part of the environment.
asks :: (Monoid w, Monad m) => (r -> a) -> RWST r w s m a
asks f = RWST $ \r s -> return (f r, s, mempty)

-- | An action from its result and output.
writer :: Monad m => (a, w) -> RWST r w s m a
writer (a, w) = RWST $ \_ s -> return (a, s, w)

-- | Adds to the output.
tell :: Monad m => w -> RWST r w s m ()
tell w = writer ((), w)

-- | Gives an action's output beside its result.
listen :: Monad m => RWST r w s m a -> RWST r w s m (a, w)
listen = listens id

-- | Gives part of an action's output beside its result.
listens :: Monad m => (w -> b) -> RWST r w s m a -> RWST r w s m (a, b)
listens f = mapRWST (fmap (\ ~(a, s, w) -> ((a, f w), s, w)))

-- | Changes an action's output by a function that it gives.
pass :: Monad m => RWST r w s m (a, w -> w) -> RWST r w s m a
pass = mapRWST (fmap (\ ~((a, f), s, w) -> (a, s, f w)))

-- | Changes an action's output.
censor :: Monad m => (w -> w) -> RWST r w s m a -> RWST r w s m a
censor f = mapRWST (fmap (\ ~(a, s, w) -> (a, s, f w)))

-- | An action from a function of the state.
state :: (Monoid w, Monad m) => (s -> (a, s)) -> RWST r w s m a
state f = RWST $ \_ s -> case f s of ~(a, next) -> return (a, next, mempty)

-- | The state.
get :: (Monoid w, Monad m) => RWST r w s m s
get = gets id

-- | Replaces the state.
put :: (Monoid w, Monad m) => s -> RWST r w s m ()
put = modify . const

-- | Changes the state.
modify :: (Monoid w, Monad m) => (s -> s) -> RWST r w s m ()
modify f = state (\s -> ((), f s))

-- | Part of the state.
gets :: (Monoid w, Monad m) => (s -> a) -> RWST r w s m a
gets f = state (\s -> (f s, s))

-- | Lifts @callCC@ so that an escape goes back to the state at the start.
liftCallCC :: Monoid w => CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC callCC body =
  RWST $ \r s -> callCC $ \escape -> runRWST (body (\a -> RWST (\_ _ -> escape (a, s, mempty)))) r s

-- | Lifts @callCC@ so that an escape keeps the current state.
liftCallCC' :: Monoid w => CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC' callCC body =
  RWST $ \r s -> callCC $ \escape -> runRWST (body (\a -> RWST (\_ now -> escape (a, now, mempty)))) r s

-- | Lifts @catchE@. The handler gets the state at the start.
liftCatch :: Catch e m (a, s, w) -> Catch e (RWST r w s m) a
liftCatch catch m handler = RWST $ \r s -> runRWST m r s `catch` \e -> runRWST (handler e) r s
