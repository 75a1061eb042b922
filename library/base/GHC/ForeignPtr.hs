{-# LANGUAGE MagicHash #-}

-- | Addresses with an owner.
--
-- The collector frees the memory of 'mallocForeignPtr' and its kin. Finalizers run at 'finalizeForeignPtr', after the
-- pointer has become unreachable, or when the program ends.
module GHC.ForeignPtr
  ( ForeignPtr (..), Owner (..), FinalizerPtr, FinalizerEnvPtr
  , newForeignPtr, newForeignPtr_, newForeignPtrEnv, newConcForeignPtr
  , addForeignPtrFinalizer, addForeignPtrFinalizerEnv, addForeignPtrConcFinalizer, finalizeForeignPtr
  , withForeignPtr, unsafeWithForeignPtr, touchForeignPtr, unsafeForeignPtrToPtr, castForeignPtr, plusForeignPtr
  , mallocForeignPtr, mallocForeignPtrBytes, mallocPlainForeignPtrBytes, mallocForeignPtrAlignedBytes
  , mallocForeignPtrArray, mallocForeignPtrArray0
  ) where

import Data.Functor (void)
import Data.Ord
import Foreign.Storable
import GHC.Base
import GHC.Bytes
import GHC.IO
import GHC.IORef
import GHC.Ptr
import GHC.Weak

-- | An address that is valid while its owner is alive.
data ForeignPtr a = ForeignPtr !(Ptr a) !Owner

-- | The pinned array that holds the memory, if one does, and the finalizers, latest first.
data Owner = Owner !(Maybe Bytes) !(IORef [IO ()])

-- | A C function that releases an address.
type FinalizerPtr a = FunPtr (Ptr a -> IO ())

-- | A C function that releases an address, given an environment.
type FinalizerEnvPtr env a = FunPtr (Ptr env -> Ptr a -> IO ())

instance Eq (ForeignPtr a) where
  a == b = unsafeForeignPtrToPtr a == unsafeForeignPtrToPtr b

instance Ord (ForeignPtr a) where
  compare = comparing unsafeForeignPtrToPtr

instance Show (ForeignPtr a) where
  showsPrec precedence = showsPrec precedence . unsafeForeignPtrToPtr

-- | An address without a finalizer.
newForeignPtr_ :: Ptr a -> IO (ForeignPtr a)
newForeignPtr_ pointer = ForeignPtr pointer . Owner Nothing <$> newIORef []

-- | An address with a finalizer.
newForeignPtr :: FinalizerPtr a -> Ptr a -> IO (ForeignPtr a)
newForeignPtr finalizer pointer = newConcForeignPtr pointer (callFinalizer finalizer pointer)

-- | An address with a finalizer that takes an environment.
newForeignPtrEnv :: FinalizerEnvPtr env a -> Ptr env -> Ptr a -> IO (ForeignPtr a)
newForeignPtrEnv finalizer env pointer = newConcForeignPtr pointer (callFinalizerWith finalizer env pointer)

-- | An address with a finalizer that is written in Haskell.
newConcForeignPtr :: Ptr a -> IO () -> IO (ForeignPtr a)
newConcForeignPtr pointer finalizer =
  newForeignPtr_ pointer >>= \owned -> owned <$ addForeignPtrConcFinalizer owned finalizer

-- | Adds a finalizer, to run before the others.
addForeignPtrFinalizer :: FinalizerPtr a -> ForeignPtr a -> IO ()
addForeignPtrFinalizer finalizer owned =
  addForeignPtrConcFinalizer owned (withForeignPtr owned (callFinalizer finalizer))

-- | Adds a finalizer that takes an environment.
addForeignPtrFinalizerEnv :: FinalizerEnvPtr env a -> Ptr env -> ForeignPtr a -> IO ()
addForeignPtrFinalizerEnv finalizer env owned =
  addForeignPtrConcFinalizer owned (withForeignPtr owned (callFinalizerWith finalizer env))

-- | Adds a finalizer that is written in Haskell.
addForeignPtrConcFinalizer :: ForeignPtr a -> IO () -> IO ()
addForeignPtrConcFinalizer owned@(ForeignPtr _ (Owner _ finalizers)) finalizer = do
  first <- atomicModifyIORef' finalizers (\others -> (finalizer : others, null others))
  let !key = identity finalizers
  when first (void (mkWeakUntilExit key () (finalizeForeignPtr owned)))

-- | Runs the finalizers now, and never again.
finalizeForeignPtr :: ForeignPtr a -> IO ()
finalizeForeignPtr (ForeignPtr _ (Owner _ finalizers)) = atomicSwapIORef finalizers [] >>= sequence_

-- | Gives an action the address, and keeps it valid until the action ends.
withForeignPtr :: ForeignPtr a -> (Ptr a -> IO b) -> IO b
withForeignPtr = unsafeWithForeignPtr
-- Inlined into an action that never returns, the touch would be dropped as dead code.
{-# NOINLINE withForeignPtr #-}

-- | 'withForeignPtr' for an action that is sure to return.
unsafeWithForeignPtr :: ForeignPtr a -> (Ptr a -> IO b) -> IO b
unsafeWithForeignPtr owned@(ForeignPtr pointer _) action = action pointer <* touchForeignPtr owned
{-# INLINE unsafeWithForeignPtr #-}

-- | Keeps the address valid until here.
touchForeignPtr :: ForeignPtr a -> IO ()
touchForeignPtr (ForeignPtr _ owner) = primitive_ (touch# owner)

-- | The address, which the caller must keep valid.
unsafeForeignPtrToPtr :: ForeignPtr a -> Ptr a
unsafeForeignPtrToPtr (ForeignPtr pointer _) = pointer

-- | The same address at another type.
castForeignPtr :: ForeignPtr a -> ForeignPtr b
castForeignPtr = (`plusForeignPtr` 0)

-- | The address that many bytes further on, with the same owner.
plusForeignPtr :: ForeignPtr a -> Int -> ForeignPtr b
plusForeignPtr (ForeignPtr pointer owner) offset = ForeignPtr (pointer `plusPtr` offset) owner

-- | Room for one value.
mallocForeignPtr :: Storable a => IO (ForeignPtr a)
mallocForeignPtr = mallocForeignPtrArray 1

-- | Room for that many elements, and for that many and a marker.
mallocForeignPtrArray, mallocForeignPtrArray0 :: forall a. Storable a => Int -> IO (ForeignPtr a)
mallocForeignPtrArray count =
  mallocForeignPtrAlignedBytes (count * sizeOf (undefined :: a)) (alignment (undefined :: a))
mallocForeignPtrArray0 = mallocForeignPtrArray . (+ 1)

-- | That many bytes, aligned for any basic type.
mallocForeignPtrBytes, mallocPlainForeignPtrBytes :: Int -> IO (ForeignPtr a)
mallocForeignPtrBytes size = mallocForeignPtrAlignedBytes size 16
mallocPlainForeignPtrBytes = mallocForeignPtrBytes

-- | That many bytes, with that alignment.
mallocForeignPtrAlignedBytes :: Int -> Int -> IO (ForeignPtr a)
mallocForeignPtrAlignedBytes size aligned
  | size < 0 = errorWithoutStackTrace "mallocForeignPtrBytes: size must be >= 0"
  | otherwise = do
      bytes <- newPinnedBytes (size + aligned)
      finalizers <- newIORef []
      pure $! ForeignPtr (alignPtr (bytesAddress bytes) aligned) (Owner (Just bytes) finalizers)

foreign import ccall unsafe "idler_call_finalizer" callFinalizer :: FinalizerPtr a -> Ptr a -> IO ()
foreign import ccall unsafe "idler_call_finalizer_with"
  callFinalizerWith :: FinalizerEnvPtr env a -> Ptr env -> Ptr a -> IO ()
