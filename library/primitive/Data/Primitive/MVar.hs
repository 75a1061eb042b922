{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Synchronising variables in any 'PrimMonad'.
module Data.Primitive.MVar
  ( MVar (..), newMVar, newEmptyMVar, isEmptyMVar, putMVar, readMVar, takeMVar, tryPutMVar, tryReadMVar, tryTakeMVar
  ) where

import Control.Monad.Primitive
import Data.Maybe (isNothing)
import GHC.Exts

-- | A box that is full or empty.
data MVar s a = MVar (MVar# s a)

instance Eq (MVar s a) where
  MVar a == MVar b = isTrue# (sameMVar# a b)

-- | An empty box.
newEmptyMVar :: PrimMonad m => m (MVar (PrimState m) a)
newEmptyMVar = primitive (\s -> case newMVar# s of (# t, box #) -> (# t, MVar box #))

-- | A full box.
newMVar :: PrimMonad m => a -> m (MVar (PrimState m) a)
newMVar value = newEmptyMVar >>= \box -> box <$ putMVar box value

-- | Waits for a value. The first takes it out.
takeMVar, readMVar :: PrimMonad m => MVar (PrimState m) a -> m a
takeMVar (MVar box) = primitive (takeMVar# box)
readMVar (MVar box) = primitive (readMVar# box)

-- | Waits until the box is empty, and fills it.
putMVar :: PrimMonad m => MVar (PrimState m) a -> a -> m ()
putMVar (MVar box) value = primitive_ (putMVar# box value)

-- | The value, if there is one. The first takes it out.
tryTakeMVar, tryReadMVar :: PrimMonad m => MVar (PrimState m) a -> m (Maybe a)
tryTakeMVar (MVar box) = attempt (tryTakeMVar# box)
tryReadMVar (MVar box) = attempt (tryReadMVar# box)

attempt :: PrimMonad m => (State# (PrimState m) -> (# State# (PrimState m), Int#, a #)) -> m (Maybe a)
attempt get = primitive $ \s -> case get s of
  (# t, 0#, _ #) -> (# t, Nothing #)
  (# t, _, value #) -> (# t, Just value #)

-- | Fills the box if it is empty, and says whether it was.
tryPutMVar :: PrimMonad m => MVar (PrimState m) a -> a -> m Bool
tryPutMVar (MVar box) value = primitive (\s -> case tryPutMVar# box value s of (# t, put #) -> (# t, isTrue# put #))

-- | Whether the box is empty.
isEmptyMVar :: PrimMonad m => MVar (PrimState m) a -> m Bool
isEmptyMVar = fmap isNothing . tryReadMVar
