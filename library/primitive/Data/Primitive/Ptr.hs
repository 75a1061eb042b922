{-# LANGUAGE MagicHash #-}

-- | Addresses of 'Prim' values. Offsets and counts are in elements.
module Data.Primitive.Ptr
  ( Ptr (..), nullPtr, advancePtr, subtractPtr, indexOffPtr, readOffPtr, writeOffPtr, copyPtr, movePtr, setPtr
  , copyPtrToMutablePrimArray, copyPtrToMutableByteArray
  ) where

import Control.Monad.Primitive
import Data.Primitive
import Foreign.Marshal.Utils (moveBytes)
import GHC.Exts
import GHC.Ptr

width :: forall a. Prim a => Ptr a -> Int
width _ = sizeOf (undefined :: a)

-- | The address that many elements further on.
advancePtr :: Prim a => Ptr a -> Int -> Ptr a
advancePtr pointer count = pointer `plusPtr` (count * width pointer)

-- | How many elements lie between the second address and the first.
subtractPtr :: Prim a => Ptr a -> Ptr a -> Int
subtractPtr a b = minusPtr a b `quot` width a

-- | An element of memory that never changes.
indexOffPtr :: Prim a => Ptr a -> Int -> a
indexOffPtr (Ptr address) (I# i) = indexOffAddr# address i

-- | The element at an offset.
readOffPtr :: (Prim a, PrimMonad m) => Ptr a -> Int -> m a
readOffPtr (Ptr address) (I# i) = primitive (readOffAddr# address i)

-- | Replaces the element at an offset.
writeOffPtr :: (Prim a, PrimMonad m) => Ptr a -> Int -> a -> m ()
writeOffPtr (Ptr address) (I# i) x = primitive_ (writeOffAddr# address i x)

-- | Target, source, count. The two may overlap.
copyPtr, movePtr :: (PrimMonad m, Prim a) => Ptr a -> Ptr a -> Int -> m ()
copyPtr = movePtr
movePtr target source count = unsafeIOToPrim (moveBytes target source (count * width source))

-- | Writes a value at that many places.
setPtr :: (Prim a, PrimMonad m) => Ptr a -> Int -> a -> m ()
setPtr (Ptr address) (I# count) x = primitive_ (setOffAddr# address 0# count x)

-- | Target, offset, source, count.
copyPtrToMutablePrimArray :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> Ptr a -> Int -> m ()
copyPtrToMutablePrimArray (MutablePrimArray bytes) = copyPtrToMutableByteArray (MutableByteArray bytes)

-- | Target, offset, source, count.
copyPtrToMutableByteArray :: (PrimMonad m, Prim a) => MutableByteArray (PrimState m) -> Int -> Ptr a -> Int -> m ()
copyPtrToMutableByteArray (MutableByteArray bytes) (I# to) source@(Ptr address) (I# count) =
  case width source of I# size -> primitive_ (copyAddrToByteArray# address bytes (to *# size) (count *# size))
