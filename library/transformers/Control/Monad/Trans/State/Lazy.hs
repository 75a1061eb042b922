-- | Actions with a state. Each step's pair of result and state is taken apart lazily.
module Control.Monad.Trans.State.Lazy
  ( State, state, runState, evalState, execState, mapState, withState
  , StateT (..), evalStateT, execStateT, mapStateT, withStateT
  , get, put, modify, modify', gets
  , liftCallCC, liftCallCC', liftCatch, liftListen, liftPass
  ) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus (..), ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.Signatures
import Control.Monad.Trans.Class (MonadTrans (..))
import Data.Functor.Contravariant (Contravariant (..))
import Data.Functor.Identity (Identity (..))

-- The lambdas show how strictly pairs are matched.
{- HLINT ignore "Use >=>" -}

-- | Adds a state to a monad.
newtype StateT s m a = StateT {runStateT :: s -> m (a, s)}

-- | A state, and no other effect.
type State s = StateT s Identity

instance Functor m => Functor (StateT s m) where
  fmap f = mapStateT (fmap (\ ~(a, s) -> (f a, s)))
  {-# INLINE fmap #-}

instance Monad m => Applicative (StateT s m) where
  pure a = state (a,)
  {-# INLINE pure #-}
  (<*>) = ap
  {-# INLINE (<*>) #-}
  first *> second = first >>= const second
  {-# INLINE (*>) #-}

instance Monad m => Monad (StateT s m) where
  m >>= f = StateT $ \s -> runStateT m s >>= \ ~(a, next) -> runStateT (f a) next
  {-# INLINE (>>=) #-}

instance MonadPlus m => Alternative (StateT s m) where
  empty = StateT (const mzero)
  a <|> b = StateT $ \s -> runStateT a s `mplus` runStateT b s

instance MonadPlus m => MonadPlus (StateT s m)

instance MonadFix m => MonadFix (StateT s m) where
  mfix f = StateT $ \s -> mfix (\result -> runStateT (f (fst result)) s)

instance MonadTrans (StateT s) where
  lift m = StateT $ \s -> m >>= \a -> return (a, s)
  {-# INLINE lift #-}

instance MonadFail m => MonadFail (StateT s m) where
  fail = lift . fail

instance MonadIO m => MonadIO (StateT s m) where
  liftIO = lift . liftIO

instance Contravariant m => Contravariant (StateT s m) where
  contramap f = mapStateT (contramap (\ ~(a, s) -> (f a, s)))

-- | An action from a function of the state.
state :: Monad m => (s -> (a, s)) -> StateT s m a
state f = StateT (return . f)
{-# INLINE state #-}

-- | The result and the final state.
runState :: State s a -> s -> (a, s)
runState m = runIdentity . runStateT m

-- | The result.
evalState :: State s a -> s -> a
evalState m = fst . runState m

-- | The final state.
execState :: State s a -> s -> s
execState m = snd . runState m

-- | Changes the result and the final state.
mapState :: ((a, s) -> (b, s)) -> State s a -> State s b
mapState = mapStateT . fmap

-- | Changes the state first.
withState :: (s -> s) -> State s a -> State s a
withState = withStateT

-- | The result.
evalStateT :: Monad m => StateT s m a -> s -> m a
evalStateT m s = runStateT m s >>= \ ~(a, _) -> return a

-- | The final state.
execStateT :: Monad m => StateT s m a -> s -> m s
execStateT m s = runStateT m s >>= \ ~(_, final) -> return final

-- | Changes the inner action.
mapStateT :: (m (a, s) -> n (b, s)) -> StateT s m a -> StateT s n b
mapStateT f m = StateT (f . runStateT m)
{-# INLINE mapStateT #-}

-- | Changes the state first.
withStateT :: (s -> s) -> StateT s m a -> StateT s m a
withStateT f m = StateT (runStateT m . f)

-- | The state.
get :: Monad m => StateT s m s
get = gets id

-- | Replaces the state.
put :: Monad m => s -> StateT s m ()
put = modify . const

-- | Changes the state.
modify :: Monad m => (s -> s) -> StateT s m ()
modify f = state (\s -> ((), f s))

-- | Changes the state, and evaluates it.
modify' :: Monad m => (s -> s) -> StateT s m ()
modify' f = get >>= \s -> put $! f s

-- | Part of the state.
gets :: Monad m => (s -> a) -> StateT s m a
gets f = state (\s -> (f s, s))

-- | Lifts @callCC@ so that an escape goes back to the state at the start.
liftCallCC :: CallCC m (a, s) (b, s) -> CallCC (StateT s m) a b
liftCallCC callCC body = StateT $ \s -> callCC $ \escape -> runStateT (body (\a -> StateT (\_ -> escape (a, s)))) s

-- | Lifts @callCC@ so that an escape keeps the current state.
liftCallCC' :: CallCC m (a, s) (b, s) -> CallCC (StateT s m) a b
liftCallCC' callCC body = StateT $ \s -> callCC $ \escape -> runStateT (body (StateT . curry escape)) s

-- | Lifts @catchE@. The handler gets the state at the start.
liftCatch :: Catch e m (a, s) -> Catch e (StateT s m) a
liftCatch catch m handler = StateT $ \s -> runStateT m s `catch` \e -> runStateT (handler e) s

-- | Lifts @listen@.
liftListen :: Monad m => Listen w m (a, s) -> Listen w (StateT s m) a
liftListen listen = mapStateT (fmap (\ ~((a, s), w) -> ((a, w), s)) . listen)

-- | Lifts @pass@.
liftPass :: Monad m => Pass w m (a, s) -> Pass w (StateT s m) a
liftPass pass = mapStateT (pass . fmap (\ ~((a, f), s) -> ((a, s), f)))
