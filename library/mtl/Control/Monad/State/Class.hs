{-# LANGUAGE FunctionalDependencies #-}
{-# LANGUAGE UndecidableInstances #-}

-- | Monads with a state.
module Control.Monad.State.Class (MonadState (..), modify, modify', gets) where

import Control.Monad.Trans.Class (lift)
import qualified Control.Monad.Trans.Cont as Cont
import qualified Control.Monad.Trans.Error as Error
import qualified Control.Monad.Trans.Except as Except
import qualified Control.Monad.Trans.Identity as Identity
import qualified Control.Monad.Trans.List as List
import qualified Control.Monad.Trans.Maybe as Maybe
import qualified Control.Monad.Trans.RWS.Lazy as LazyRWS
import qualified Control.Monad.Trans.RWS.Strict as StrictRWS
import qualified Control.Monad.Trans.Reader as Reader
import qualified Control.Monad.Trans.State.Lazy as LazyState
import qualified Control.Monad.Trans.State.Strict as StrictState
import qualified Control.Monad.Trans.Writer.Lazy as LazyWriter
import qualified Control.Monad.Trans.Writer.Strict as StrictWriter

-- | Define 'state', or both 'get' and 'put'.
class Monad m => MonadState s m | m -> s where
  -- | The state.
  get :: m s
  get = state (\s -> (s, s))

  -- | Replaces the state.
  put :: s -> m ()
  put s = state (const ((), s))

  -- | An action from a function of the state.
  state :: (s -> (a, s)) -> m a
  state f = get >>= \s -> let (a, next) = f s in put next >> return a

-- | Changes the state.
modify :: MonadState s m => (s -> s) -> m ()
modify f = state (\s -> ((), f s))

-- | Changes the state, and evaluates it.
modify' :: MonadState s m => (s -> s) -> m ()
modify' f = get >>= \s -> put $! f s

-- | Part of the state.
gets :: MonadState s m => (s -> a) -> m a
gets f = f <$> get

instance MonadState s m => MonadState s (Cont.ContT result m) where
  get = lift get
  put = lift . put
  state = lift . state

instance MonadState s m => MonadState s (Except.ExceptT e m) where
  get = lift get
  put = lift . put
  state = lift . state

instance MonadState s m => MonadState s (Identity.IdentityT m) where
  get = lift get
  put = lift . put
  state = lift . state

instance MonadState s m => MonadState s (Maybe.MaybeT m) where
  get = lift get
  put = lift . put
  state = lift . state

instance (Monoid w, Monad m) => MonadState s (LazyRWS.RWST r w s m) where
  get = LazyRWS.get
  put = LazyRWS.put
  state = LazyRWS.state

instance (Monoid w, Monad m) => MonadState s (StrictRWS.RWST r w s m) where
  get = StrictRWS.get
  put = StrictRWS.put
  state = StrictRWS.state

instance MonadState s m => MonadState s (Reader.ReaderT r m) where
  get = lift get
  put = lift . put
  state = lift . state

instance Monad m => MonadState s (LazyState.StateT s m) where
  get = LazyState.get
  put = LazyState.put
  state = LazyState.state

instance Monad m => MonadState s (StrictState.StateT s m) where
  get = StrictState.get
  put = StrictState.put
  state = StrictState.state

instance (Monoid w, MonadState s m) => MonadState s (LazyWriter.WriterT w m) where
  get = lift get
  put = lift . put
  state = lift . state

instance (Monoid w, MonadState s m) => MonadState s (StrictWriter.WriterT w m) where
  get = lift get
  put = lift . put
  state = lift . state

instance MonadState s m => MonadState s (Error.ErrorT e m) where
  state = lift . state

instance MonadState s m => MonadState s (List.ListT m) where
  state = lift . state
