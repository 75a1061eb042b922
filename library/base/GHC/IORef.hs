{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Mutable variables in 'IO'.
module GHC.IORef
  ( IORef (..), newIORef, readIORef, writeIORef, modifyIORef, modifyIORef'
  , atomicSwapIORef, compareAndSwapIORef, atomicWriteIORef, atomicModifyIORef, atomicModifyIORef'
  , identity, mkWeakIORef
  ) where

import Data.Functor (void)
import GHC.Base
import GHC.IO
import GHC.STRef
import GHC.Weak

-- | A mutable variable.
newtype IORef a = IORef (STRef RealWorld a)

instance Eq (IORef a) where
  IORef a == IORef b = a == b

-- | A new variable.
newIORef :: a -> IO (IORef a)
newIORef x = IO (\s -> case newMutVar# x s of (# t, var #) -> (# t, IORef (STRef var) #))
{-# INLINE newIORef #-}

-- | The variable's value.
readIORef :: IORef a -> IO a
readIORef (IORef (STRef var)) = IO (readMutVar# var)
{-# INLINE readIORef #-}

-- | Replaces the variable's value.
writeIORef :: IORef a -> a -> IO ()
writeIORef (IORef (STRef var)) x = primitive_ (writeMutVar# var x)
{-# INLINE writeIORef #-}

-- | Applies a function to the value, lazily.
modifyIORef :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= \x -> writeIORef ref (f x)
{-# INLINE modifyIORef #-}

-- | Applies a function to the value, and evaluates the result.
modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef' ref f = readIORef ref >>= \x -> writeIORef ref $! f x
{-# INLINE modifyIORef' #-}

-- | Replaces the value and gives the old one, in one step.
atomicSwapIORef :: IORef a -> a -> IO a
atomicSwapIORef (IORef (STRef var)) x = IO (atomicSwapMutVar# var x)

-- | Stores the second value if the variable holds the very object that is the first, and says whether it did.
-- Only evaluated values may be stored in the variable: a thunk and its value are different objects.
compareAndSwapIORef :: IORef a -> a -> a -> IO Bool
compareAndSwapIORef (IORef (STRef var)) !old !new =
  IO (\s -> case compareAndSwapMutVar# var old new s of (# t, swapped #) -> (# t, isTrue# swapped #))
{-# INLINE compareAndSwapIORef #-}

-- | Replaces the value; no other access to memory is reordered with it.
atomicWriteIORef :: IORef a -> a -> IO ()
atomicWriteIORef ref x = void (atomicSwapIORef ref x)

atomicApply :: IORef a -> (a -> (a, b)) -> IO (a, b)
atomicApply (IORef (STRef var)) f = IO (atomicApplyMutVar# var f) >>= evaluate

-- | Computes a new value and a result from the old value, in one step.
atomicModifyIORef :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef ref f = atomicApply ref f >>= \(_, result) -> pure result

-- | As 'atomicModifyIORef', and evaluates both the new value and the result.
atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef' ref f = atomicApply ref (\old -> case f old of pair@(!_, _) -> pair) >>= \(_, !result) -> pure result

-- | The object that lives for as long as the variable does, however that is unpacked.
identity :: IORef a -> ()
identity (IORef (STRef var)) = unsafeCoerce# var

-- | A weak pointer to a variable, with a finalizer.
mkWeakIORef :: IORef a -> IO () -> IO (Weak (IORef a))
mkWeakIORef ref finalizer = case identity ref of !key -> mkWeak key ref (Just finalizer)
