{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Mutable byte arrays in 'IO', for handles, strings and C. Nothing here checks bounds.
module GHC.Bytes
  ( Bytes (..), newBytes, newPinnedBytes, sizeOfBytes, shrinkBytes
  , readByte, writeByte, readInt, writeInt, copyBytes, bytesAddress, withPinned
  , peekByte, pokeByte, copyFromPtr, copyToPtr
  ) where

import GHC.Base
import GHC.IO
import GHC.Ptr

-- | An array of bytes on the heap.
data Bytes = Bytes (MutableByteArray# RealWorld)

-- | An array that is not cleared.
newBytes :: Int -> IO Bytes
newBytes (I# size) = IO (\s -> case newByteArray# size s of (# t, bytes #) -> (# t, Bytes bytes #))
{-# INLINE newBytes #-}

-- | An array that is not cleared and never moves.
newPinnedBytes :: Int -> IO Bytes
newPinnedBytes (I# size) = IO (\s -> case newPinnedByteArray# size s of (# t, bytes #) -> (# t, Bytes bytes #))
{-# INLINE newPinnedBytes #-}

-- | How many bytes there are.
sizeOfBytes :: Bytes -> IO Int
sizeOfBytes (Bytes bytes) = IO (\s -> case getSizeofMutableByteArray# bytes s of (# t, n #) -> (# t, I# n #))
{-# INLINE sizeOfBytes #-}

-- | Keeps only that many bytes.
shrinkBytes :: Bytes -> Int -> IO ()
shrinkBytes (Bytes bytes) (I# size) = primitive_ (shrinkMutableByteArray# bytes size)
{-# INLINE shrinkBytes #-}

-- | The byte at an offset.
readByte :: Bytes -> Int -> IO Int
readByte (Bytes bytes) (I# i) = IO (\s -> case readWord8Array# bytes i s of (# t, b #) -> (# t, I# (word2Int# b) #))
{-# INLINE readByte #-}

-- | Stores the low byte of a number at an offset.
writeByte :: Bytes -> Int -> Int -> IO ()
writeByte (Bytes bytes) (I# i) (I# b) = primitive_ (writeInt8Array# bytes i b)
{-# INLINE writeByte #-}

-- | The word at an index that counts words.
readInt :: Bytes -> Int -> IO Int
readInt (Bytes bytes) (I# i) = IO (\s -> case readIntArray# bytes i s of (# t, n #) -> (# t, I# n #))
{-# INLINE readInt #-}

-- | Stores a word at an index that counts words.
writeInt :: Bytes -> Int -> Int -> IO ()
writeInt (Bytes bytes) (I# i) (I# n) = primitive_ (writeIntArray# bytes i n)
{-# INLINE writeInt #-}

-- | Source, offset, target, offset, count. The two may overlap.
copyBytes :: Bytes -> Int -> Bytes -> Int -> Int -> IO ()
copyBytes (Bytes source) (I# from) (Bytes target) (I# to) (I# count) =
  primitive_ (copyMutableByteArray# source from target to count)
{-# INLINE copyBytes #-}

-- | The address of a pinned array, which the caller must keep alive.
bytesAddress :: Bytes -> Ptr a
bytesAddress (Bytes bytes) = Ptr (byteArrayContents# (unsafeCoerce# bytes))
{-# INLINE bytesAddress #-}

-- | Gives an action the address of a pinned array, and keeps the array alive until it ends.
withPinned :: Bytes -> (Ptr a -> IO b) -> IO b
withPinned pinned@(Bytes bytes) action = action (bytesAddress pinned) <* primitive_ (touch# bytes)
-- Inlined into an action that never returns, the touch would be dropped as dead code.
{-# NOINLINE withPinned #-}

-- | The byte at an offset from an address.
peekByte :: Ptr a -> Int -> IO Int
peekByte (Ptr a) (I# i) = IO (\s -> case readWord8OffAddr# a i s of (# t, b #) -> (# t, I# (word2Int# b) #))
{-# INLINE peekByte #-}

-- | Stores the low byte of a number at an offset from an address.
pokeByte :: Ptr a -> Int -> Int -> IO ()
pokeByte (Ptr a) (I# i) (I# b) = primitive_ (writeInt8OffAddr# a i b)
{-# INLINE pokeByte #-}

-- | Source, target, offset, count.
copyFromPtr :: Ptr a -> Bytes -> Int -> Int -> IO ()
copyFromPtr source (Bytes target) = copyIn source 0 target

-- | Source, offset, target, count.
copyToPtr :: Bytes -> Int -> Ptr a -> Int -> IO ()
copyToPtr (Bytes source) from target = copyOut source from target 0

foreign import ccall unsafe "idler_copy_bytes"
  copyIn :: Ptr a -> Int -> MutableByteArray# RealWorld -> Int -> Int -> IO ()

foreign import ccall unsafe "idler_copy_bytes"
  copyOut :: MutableByteArray# RealWorld -> Int -> Ptr a -> Int -> Int -> IO ()
