{-# LANGUAGE CPP, MagicHash, TypeFamilies, UnboxedTuples #-}

-- | Monads that are built on 'IO' or 'ST', in which mutable arrays work.
module Control.Monad.Primitive
  ( PrimMonad (..), PrimBase (..), MonadPrim, MonadPrimBase, RealWorld, primitive_
  , liftPrim, primToPrim, primToIO, primToST, ioToPrim, stToPrim
  , unsafePrimToPrim, unsafePrimToIO, unsafePrimToST, unsafeIOToPrim, unsafeSTToPrim
  , unsafeInlinePrim, unsafeInlineIO, unsafeInlineST, touch, evalPrim, unsafeInterleave, unsafeDupableInterleave
  , noDuplicate
  ) where

import qualified Control.Monad.ST.Lazy as Lazy
import Control.Monad.Trans.Accum (AccumT)
import Control.Monad.Trans.Class (lift)
import Control.Monad.Trans.Cont (ContT)
import Control.Monad.Trans.Except (ExceptT)
import Control.Monad.Trans.Identity (IdentityT (..))
import Control.Monad.Trans.Maybe (MaybeT)
import qualified Control.Monad.Trans.RWS.Lazy as Lazy
import qualified Control.Monad.Trans.RWS.Strict as Strict
import Control.Monad.Trans.Reader (ReaderT)
import Control.Monad.Trans.Select (SelectT)
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import qualified Control.Monad.Trans.Writer.Lazy as Lazy
import qualified Control.Monad.Trans.Writer.Strict as Strict
import Data.Kind (Type)
import GHC.Base (IO (..), RealWorld, State#, noDuplicate#, seq#, touch#, unsafeCoerce#)
import GHC.IO (unsafeDupableInterleaveIO, unsafeDupablePerformIO, unsafeInterleaveIO)
import GHC.ST (ST (..))

-- | Monads with a thread of state.
class Monad m => PrimMonad m where
  type PrimState m :: Type
  primitive :: (State# (PrimState m) -> (# State# (PrimState m), a #)) -> m a

-- | Monads that are nothing but a thread of state.
class PrimMonad m => PrimBase m where
  internal :: m a -> State# (PrimState m) -> (# State# (PrimState m), a #)

-- | 'PrimMonad' with a name for its thread.
class (PrimMonad m, s ~ PrimState m) => MonadPrim s m
instance (PrimMonad m, s ~ PrimState m) => MonadPrim s m

-- | 'PrimBase' with a name for its thread.
class (PrimBase m, MonadPrim s m) => MonadPrimBase s m
instance (PrimBase m, MonadPrim s m) => MonadPrimBase s m

instance PrimMonad IO where { type PrimState IO = RealWorld; primitive = IO }
instance PrimMonad (ST s) where { type PrimState (ST s) = s; primitive = ST }
instance PrimMonad (Lazy.ST s) where { type PrimState (Lazy.ST s) = s; primitive = Lazy.strictToLazyST . ST }
instance PrimBase IO where internal (IO action) = action
instance PrimBase (ST s) where internal (ST action) = action
instance PrimBase (Lazy.ST s) where internal = internal . Lazy.lazyToStrictST
instance PrimBase m => PrimBase (IdentityT m) where internal = internal . runIdentityT

#define LIFTED(T) PrimMonad (T m) where { type PrimState (T m) = PrimState m; primitive = lift . primitive }

instance PrimMonad m => LIFTED(ContT r)
instance PrimMonad m => LIFTED(ExceptT e)
instance PrimMonad m => LIFTED(IdentityT)
instance PrimMonad m => LIFTED(MaybeT)
instance PrimMonad m => LIFTED(ReaderT r)
instance PrimMonad m => LIFTED(SelectT r)
instance PrimMonad m => LIFTED(Lazy.StateT s)
instance PrimMonad m => LIFTED(Strict.StateT s)
instance (Monoid w, PrimMonad m) => LIFTED(AccumT w)
instance (Monoid w, PrimMonad m) => LIFTED(Lazy.WriterT w)
instance (Monoid w, PrimMonad m) => LIFTED(Strict.WriterT w)
instance (Monoid w, PrimMonad m) => LIFTED(Lazy.RWST r w s)
instance (Monoid w, PrimMonad m) => LIFTED(Strict.RWST r w s)

-- | 'primitive' for an operation without a result.
primitive_ :: PrimMonad m => (State# (PrimState m) -> State# (PrimState m)) -> m ()
primitive_ effect = primitive (\s -> case effect s of t -> (# t, () #))
{-# INLINE primitive_ #-}

-- | The same action in another monad with the same thread.
liftPrim, primToPrim :: (PrimBase m, PrimMonad n, PrimState m ~ PrimState n) => m a -> n a
liftPrim = primToPrim
primToPrim action = primitive (internal action)
{-# INLINE primToPrim #-}

-- | 'primToPrim' to 'IO'.
primToIO :: (PrimBase m, PrimState m ~ RealWorld) => m a -> IO a
primToIO = primToPrim

-- | 'primToPrim' to 'ST'.
primToST :: PrimBase m => m a -> ST (PrimState m) a
primToST = primToPrim

-- | 'primToPrim' from 'IO'.
ioToPrim :: (PrimMonad m, PrimState m ~ RealWorld) => IO a -> m a
ioToPrim = primToPrim

-- | 'primToPrim' from 'ST'.
stToPrim :: PrimMonad m => ST (PrimState m) a -> m a
stToPrim (ST action) = primitive action
{-# INLINE stToPrim #-}

-- | The same action in a monad with any thread.
unsafePrimToPrim :: (PrimBase m, PrimMonad n) => m a -> n a
unsafePrimToPrim action = primitive (unsafeCoerce# (internal action))
{-# INLINE unsafePrimToPrim #-}

-- | 'unsafePrimToPrim' to 'IO'.
unsafePrimToIO :: PrimBase m => m a -> IO a
unsafePrimToIO = unsafePrimToPrim

-- | 'unsafePrimToPrim' to 'ST'.
unsafePrimToST :: PrimBase m => m a -> ST s a
unsafePrimToST = unsafePrimToPrim

-- | 'unsafePrimToPrim' from 'IO'.
unsafeIOToPrim :: PrimMonad m => IO a -> m a
unsafeIOToPrim = unsafePrimToPrim

-- | 'unsafePrimToPrim' from 'ST'.
unsafeSTToPrim :: PrimMonad m => ST s a -> m a
unsafeSTToPrim = unsafePrimToPrim

-- | The result of an action, which may be run any number of times.
unsafeInlinePrim :: PrimBase m => m a -> a
unsafeInlinePrim = unsafeDupablePerformIO . unsafePrimToIO

-- | 'unsafeInlinePrim' for 'IO'.
unsafeInlineIO :: IO a -> a
unsafeInlineIO = unsafeInlinePrim

-- | 'unsafeInlinePrim' for 'ST'.
unsafeInlineST :: ST s a -> a
unsafeInlineST = unsafeInlinePrim

-- | Keeps a value alive until here.
touch :: PrimMonad m => a -> m ()
touch value = unsafeIOToPrim (primitive_ (touch# value))

-- | Evaluates a value, after the effects that come before.
evalPrim :: PrimMonad m => a -> m a
evalPrim value = primitive (seq# value)

-- | Puts an action off until its result is needed. With the second, two workers may both run it.
unsafeInterleave, unsafeDupableInterleave :: PrimBase m => m a -> m a
unsafeInterleave = unsafeIOToPrim . unsafeInterleaveIO . unsafePrimToIO
unsafeDupableInterleave = unsafeIOToPrim . unsafeDupableInterleaveIO . unsafePrimToIO

-- | Makes sure that no other worker repeats what follows.
noDuplicate :: PrimMonad m => m ()
noDuplicate = primitive_ noDuplicate#
