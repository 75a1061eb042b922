{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Mutable variables in any 'PrimMonad'.
module Data.Primitive.MutVar
  ( MutVar (..), newMutVar, readMutVar, writeMutVar, modifyMutVar, modifyMutVar', atomicModifyMutVar
  , atomicModifyMutVar'
  ) where

import Control.Monad.Primitive
import GHC.Exts
import GHC.IORef
import GHC.STRef

-- | A variable that holds one value.
data MutVar s a = MutVar (MutVar# s a)

instance Eq (MutVar s a) where
  MutVar a == MutVar b = isTrue# (sameMutVar# a b)

-- | A variable with that value.
newMutVar :: PrimMonad m => a -> m (MutVar (PrimState m) a)
newMutVar value = primitive (\s -> case newMutVar# value s of (# t, cell #) -> (# t, MutVar cell #))

-- | The value.
readMutVar :: PrimMonad m => MutVar (PrimState m) a -> m a
readMutVar (MutVar cell) = primitive (readMutVar# cell)

-- | Replaces the value.
writeMutVar :: PrimMonad m => MutVar (PrimState m) a -> a -> m ()
writeMutVar (MutVar cell) value = primitive_ (writeMutVar# cell value)

-- | Applies a function to the value. The second evaluates the result.
modifyMutVar, modifyMutVar' :: PrimMonad m => MutVar (PrimState m) a -> (a -> a) -> m ()
modifyMutVar variable f = readMutVar variable >>= writeMutVar variable . f
modifyMutVar' variable f = readMutVar variable >>= \old -> writeMutVar variable $! f old

-- | Atomically splits the value into a new one and a result. The second evaluates both.
atomicModifyMutVar, atomicModifyMutVar' :: PrimMonad m => MutVar (PrimState m) a -> (a -> (a, b)) -> m b
atomicModifyMutVar variable = unsafeIOToPrim . atomicModifyIORef (asIORef variable)
atomicModifyMutVar' variable = unsafeIOToPrim . atomicModifyIORef' (asIORef variable)

asIORef :: MutVar s a -> IORef a
asIORef (MutVar cell) = IORef (STRef (unsafeCoerce# cell))
