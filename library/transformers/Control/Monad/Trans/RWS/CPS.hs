-- | Actions with an environment, a state, and output that is carried along evaluated.
module Control.Monad.Trans.RWS.CPS
  ( RWS, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS, RWST, rwsT, runRWST, evalRWST, execRWST, mapRWST, withRWST
  , reader, ask, local, asks, writer, tell, listen, listens, pass, censor, state, get, put, modify, gets
  , liftCallCC, liftCallCC', liftCatch
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Data.Functor.Identity (Identity (..))

-- | Adds an environment, output and a state to a monad.
newtype RWST r w s m a = RWST {carry :: r -> s -> w -> m (a, s, w)}

-- | An environment, output and a state, and no other effect.
type RWS r w s = RWST r w s Identity

instance Functor m => Functor (RWST r w s m) where
  fmap f m = RWST $ \r s w -> (\(a, next, more) -> (f a, next, more)) <$> carry m r s w

instance Monad m => Applicative (RWST r w s m) where
  pure a = RWST $ \_ s w -> return (a, s, w)
  (<*>) = ap

instance Monad m => Monad (RWST r w s m) where
  m >>= f = RWST $ \r s w -> carry m r s w >>= \(a, next, more) -> carry (f a) r next more
  {-# INLINE (>>=) #-}

instance MonadPlus m => Alternative (RWST r w s m) where
  empty = lift mzero
  a <|> b = RWST $ \r s w -> carry a r s w `mplus` carry b r s w

instance MonadPlus m => MonadPlus (RWST r w s m)
instance MonadFix m => MonadFix (RWST r w s m) where mfix f = RWST $ \r s w -> mfix (\ ~(a, _, _) -> carry (f a) r s w)
instance MonadTrans (RWST r w s) where lift m = RWST $ \_ s w -> (,s,w) <$> m
instance MonadFail m => MonadFail (RWST r w s m) where fail = lift . fail
instance MonadIO m => MonadIO (RWST r w s m) where liftIO = lift . liftIO

-- | The inverse of 'runRWST'.
rwsT :: (Functor m, Monoid w) => (r -> s -> m (a, s, w)) -> RWST r w s m a
rwsT f = RWST $ \r s before -> (\(a, next, w) -> (a,next,) $! before <> w) <$> f r s

-- | The result, the final state and the output.
runRWST :: Monoid w => RWST r w s m a -> r -> s -> m (a, s, w)
runRWST m r s = carry m r s mempty

-- | An action from a function of the environment and the state.
rws :: Monoid w => (r -> s -> (a, s, w)) -> RWS r w s a
rws f = rwsT (\r -> Identity . f r)

-- | The result, the final state and the output.
runRWS :: Monoid w => RWS r w s a -> r -> s -> (a, s, w)
runRWS m r = runIdentity . runRWST m r

-- | The result and the output.
evalRWS :: Monoid w => RWS r w s a -> r -> s -> (a, w)
evalRWS m r = runIdentity . evalRWST m r

-- | The final state and the output.
execRWS :: Monoid w => RWS r w s a -> r -> s -> (s, w)
execRWS m r = runIdentity . execRWST m r

-- | Changes the result, the final state and the output.
mapRWS :: (Monoid w, Monoid w') => ((a, s, w) -> (b, s, w')) -> RWS r w s a -> RWS r w' s b
mapRWS = mapRWST . fmap

-- | Changes the environment and the state first.
withRWS :: (r' -> s -> (r, s)) -> RWS r w s a -> RWS r' w s a
withRWS = withRWST

-- | The result and the output.
evalRWST :: (Monad m, Monoid w) => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = runRWST m r s >>= \(a, _, w) -> return (a, w)

-- | The final state and the output.
execRWST :: (Monad m, Monoid w) => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = runRWST m r s >>= \(_, final, w) -> return (final, w)

-- | Changes the inner action.
mapRWST :: (Monad n, Monoid w, Monoid w') => (m (a, s, w) -> n (b, s, w')) -> RWST r w s m a -> RWST r w' s n b
mapRWST f m = rwsT (\r -> f . runRWST m r)

-- | Changes the environment and the state first.
withRWST :: (r' -> s -> (r, s)) -> RWST r w s m a -> RWST r' w s m a
withRWST f m = RWST (\r -> uncurry (carry m) . f r)

-- | Part of the environment.
reader, asks :: Monad m => (r -> a) -> RWST r w s m a
reader = asks
asks f = RWST $ \r s w -> return (f r, s, w)

-- | The environment.
ask :: Monad m => RWST r w s m r
ask = asks id

-- | Runs an action in a changed environment.
local :: (r -> r) -> RWST r w s m a -> RWST r w s m a
local f m = RWST (carry m . f)

-- | An action from its result and output.
writer :: (Monoid w, Monad m) => (a, w) -> RWST r w s m a
writer (a, w) = RWST $ \_ s before -> let !after = before <> w in return (a, s, after)

-- | Adds to the output.
tell :: (Monoid w, Monad m) => w -> RWST r w s m ()
tell w = writer ((), w)

-- | Gives an action's output beside its result.
listen :: (Monoid w, Monad m) => RWST r w s m a -> RWST r w s m (a, w)
listen = listens id

-- | Gives part of an action's output beside its result.
listens :: (Monoid w, Monad m) => (w -> b) -> RWST r w s m a -> RWST r w s m (a, b)
listens f = mapRWST (fmap (\(a, s, w) -> ((a, f w), s, w)))

-- | Changes an action's output by a function that it gives.
pass :: (Monoid w, Monoid w', Monad m) => RWST r w s m (a, w -> w') -> RWST r w' s m a
pass = mapRWST (fmap (\((a, f), s, w) -> (a, s, f w)))

-- | Changes an action's output.
censor :: (Monoid w, Monad m) => (w -> w) -> RWST r w s m a -> RWST r w s m a
censor f = mapRWST (fmap (\(a, s, w) -> (a, s, f w)))

-- | An action from a function of the state.
state :: Monad m => (s -> (a, s)) -> RWST r w s m a
state f = RWST $ \_ s w -> case f s of (a, next) -> return (a, next, w)

-- | The state.
get :: Monad m => RWST r w s m s
get = gets id

-- | Replaces the state.
put :: Monad m => s -> RWST r w s m ()
put = modify . const

-- | Changes the state.
modify :: Monad m => (s -> s) -> RWST r w s m ()
modify f = state (\s -> ((), f s))

-- | Part of the state.
gets :: Monad m => (s -> a) -> RWST r w s m a
gets f = state (\s -> (f s, s))

-- | Lifts @callCC@. An escape goes back to the state at the start or, with the second, keeps the current one.
liftCallCC, liftCallCC' :: CallCC m (a, s, w) (b, s, w) -> CallCC (RWST r w s m) a b
liftCallCC callCC body =
  RWST $ \r s w -> callCC $ \escape -> carry (body (\a -> RWST (\_ _ _ -> escape (a, s, w)))) r s w
liftCallCC' callCC body =
  RWST $ \r s w -> callCC $ \escape -> carry (body (\a -> RWST (\_ now _ -> escape (a, now, w)))) r s w

-- | Lifts @catchE@. The handler gets the state and the output at the start.
liftCatch :: Catch e m (a, s, w) -> Catch e (RWST r w s m) a
liftCatch catch m handler = RWST $ \r s w -> carry m r s w `catch` \e -> carry (handler e) r s w
