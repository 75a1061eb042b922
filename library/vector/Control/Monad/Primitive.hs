{-# LANGUAGE TypeFamilies #-}

-- | Monads that are built on 'IO' or 'ST', in which mutable vectors work.
module Control.Monad.Primitive (PrimMonad (..), RealWorld) where

import Control.Monad.ST (RealWorld, ST, stToIO)
import Control.Monad.Trans.Class (lift)
import Control.Monad.Trans.Cont (ContT)
import Control.Monad.Trans.Except (ExceptT)
import Control.Monad.Trans.Maybe (MaybeT)
import Control.Monad.Trans.Reader (ReaderT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict
import Data.Kind (Type)

-- | Monads with a thread of state.
class Monad m => PrimMonad m where
  type PrimState m :: Type
  stToPrim :: ST (PrimState m) a -> m a

instance PrimMonad IO where
  type PrimState IO = RealWorld
  stToPrim = stToIO

instance PrimMonad (ST s) where
  type PrimState (ST s) = s
  stToPrim = id

instance PrimMonad m => PrimMonad (ContT r m) where
  type PrimState (ContT r m) = PrimState m
  stToPrim = lift . stToPrim

instance PrimMonad m => PrimMonad (ExceptT e m) where
  type PrimState (ExceptT e m) = PrimState m
  stToPrim = lift . stToPrim

instance PrimMonad m => PrimMonad (MaybeT m) where
  type PrimState (MaybeT m) = PrimState m
  stToPrim = lift . stToPrim

instance PrimMonad m => PrimMonad (ReaderT r m) where
  type PrimState (ReaderT r m) = PrimState m
  stToPrim = lift . stToPrim

instance PrimMonad m => PrimMonad (Lazy.StateT s m) where
  type PrimState (Lazy.StateT s m) = PrimState m
  stToPrim = lift . stToPrim

instance PrimMonad m => PrimMonad (Strict.StateT s m) where
  type PrimState (Strict.StateT s m) = PrimState m
  stToPrim = lift . stToPrim

instance (Monoid w, PrimMonad m) => PrimMonad (Lazy.WriterT w m) where
  type PrimState (Lazy.WriterT w m) = PrimState m
  stToPrim = lift . stToPrim

instance (Monoid w, PrimMonad m) => PrimMonad (Strict.WriterT w m) where
  type PrimState (Strict.WriterT w m) = PrimState m
  stToPrim = lift . stToPrim
