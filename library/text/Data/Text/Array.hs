{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The arrays that hold text: UTF-8, as in text 2. Nothing here checks bounds.
module Data.Text.Array
  (Array (..), MArray (..), new, empty, run, run2, unsafeFreeze, unsafeIndex, unsafeWrite, toList, copyI, copyM, equal) where

import GHC.Exts hiding (toList)
import GHC.ST
import GHC.Word

data Array = ByteArray ByteArray#

data MArray s = MutableByteArray (MutableByteArray# s)

-- | Room for that many bytes. It is pinned, since a string takes its array's first byte to say so if it is not zero.
new :: Int -> ST s (MArray s)
new (I# count) = ST (\s -> case newPinnedByteArray# count s of (# t, array #) -> (# t, MutableByteArray array #))

empty :: Array
empty = run (new 1)

run :: (forall s. ST s (MArray s)) -> Array
run make = runST (make >>= unsafeFreeze)

run2 :: (forall s. ST s (MArray s, a)) -> (Array, a)
run2 make = runST (make >>= \(array, result) -> (,result) <$> unsafeFreeze array)

unsafeFreeze :: MArray s -> ST s Array
unsafeFreeze (MutableByteArray array) =
  ST (\s -> case unsafeFreezeByteArray# array s of (# t, frozen #) -> (# t, ByteArray frozen #))

unsafeIndex :: Array -> Int -> Word8
unsafeIndex (ByteArray array) (I# at) = W8# (indexWord8Array# array at)

unsafeWrite :: MArray s -> Int -> Word8 -> ST s ()
unsafeWrite (MutableByteArray array) (I# at) (W8# byte) = effect (writeWord8Array# array at byte)

-- | Takes an offset and a count.
toList :: Array -> Int -> Int -> [Word8]
toList array offset count = map (unsafeIndex array) [offset .. offset + count - 1]

-- | Takes a count, the target and its offset, then the source and its offset.
copyI :: Int -> MArray s -> Int -> Array -> Int -> ST s ()
copyI (I# count) (MutableByteArray target) (I# to) (ByteArray source) (I# from) =
  effect (copyByteArray# source from target to count)

-- | Takes the target and its offset, the source and its offset, then a count.
copyM :: MArray s -> Int -> MArray s -> Int -> Int -> ST s ()
copyM (MutableByteArray target) (I# to) (MutableByteArray source) (I# from) (I# count) =
  effect (copyMutableByteArray# source from target to count)

-- | Takes two arrays, each with its offset, then a count.
equal :: Array -> Int -> Array -> Int -> Int -> Bool
equal (ByteArray a) (I# i) (ByteArray b) (I# j) (I# count) = isTrue# (compareByteArrays# a i b j count ==# 0#)

effect :: (State# s -> State# s) -> ST s ()
effect change = ST (\s -> case change s of !t -> (# t, () #))
{-# INLINE effect #-}
