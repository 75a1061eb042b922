{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | GHC's operations on small arrays, which are ordinary arrays here, and those that cross between bytes and addresses.
module GHC.Prim.Arrays
  ( SmallArray#, SmallMutableArray#, newSmallArray#, readSmallArray#, writeSmallArray#, indexSmallArray#
  , sizeofSmallArray#, sizeofSmallMutableArray#, getSizeofSmallMutableArray#, sameSmallMutableArray#
  , unsafeFreezeSmallArray#, unsafeThawSmallArray#, copySmallArray#, copySmallMutableArray#, cloneSmallArray#
  , cloneSmallMutableArray#, freezeSmallArray#, thawSmallArray#, newAlignedPinnedByteArray#, compareByteArrays#
  , copyAddrToByteArray#, copyByteArrayToAddr#, copyMutableByteArrayToAddr#
  ) where

import GHC.Prim
import GHC.Prim.Derived
import GHC.Types

-- Unlifted arguments have to be named.
{- HLINT ignore "Eta reduce" -}

-- * Small arrays

type SmallArray# = Array#
type SmallMutableArray# = MutableArray#

newSmallArray# :: Int# -> a -> State# s -> (# State# s, MutableArray# s a #)
newSmallArray# = newArray#

readSmallArray# :: MutableArray# s a -> Int# -> State# s -> (# State# s, a #)
readSmallArray# = readArray#

writeSmallArray# :: MutableArray# s a -> Int# -> a -> State# s -> State# s
writeSmallArray# = writeArray#

indexSmallArray# :: Array# a -> Int# -> (# a #)
indexSmallArray# = indexArray#

sizeofSmallArray# :: Array# a -> Int#
sizeofSmallArray# = sizeofArray#

sizeofSmallMutableArray# :: MutableArray# s a -> Int#
sizeofSmallMutableArray# = sizeofMutableArray#

getSizeofSmallMutableArray# :: MutableArray# s a -> State# s -> (# State# s, Int# #)
getSizeofSmallMutableArray# array s = (# s, sizeofMutableArray# array #)

sameSmallMutableArray# :: MutableArray# s a -> MutableArray# s a -> Int#
sameSmallMutableArray# = sameMutableArray#

unsafeFreezeSmallArray# :: MutableArray# s a -> State# s -> (# State# s, Array# a #)
unsafeFreezeSmallArray# = unsafeFreezeArray#

unsafeThawSmallArray# :: Array# a -> State# s -> (# State# s, MutableArray# s a #)
unsafeThawSmallArray# = unsafeThawArray#

copySmallArray# :: Array# a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s
copySmallArray# = copyArray#

copySmallMutableArray# :: MutableArray# s a -> Int# -> MutableArray# s a -> Int# -> Int# -> State# s -> State# s
copySmallMutableArray# = copyMutableArray#

cloneSmallArray# :: Array# a -> Int# -> Int# -> Array# a
cloneSmallArray# = cloneArray#

cloneSmallMutableArray# :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
cloneSmallMutableArray# = cloneMutableArray#

freezeSmallArray# :: MutableArray# s a -> Int# -> Int# -> State# s -> (# State# s, Array# a #)
freezeSmallArray# = freezeArray#

thawSmallArray# :: Array# a -> Int# -> Int# -> State# s -> (# State# s, MutableArray# s a #)
thawSmallArray# = thawArray#

-- * Bytes

-- | A size and an alignment. Every pinned array is aligned to 16 bytes, and none to more.
newAlignedPinnedByteArray# :: Int# -> Int# -> State# s -> (# State# s, MutableByteArray# s #)
newAlignedPinnedByteArray# size _ = newPinnedByteArray# size

-- | Compares that many bytes from an offset of each, and gives a number with the sign of their difference.
foreign import ccall unsafe "idler_compare_bytes"
  compareByteArrays# :: ByteArray# -> Int# -> ByteArray# -> Int# -> Int# -> Int#

-- | Source, target, offset, count.
copyAddrToByteArray# :: Addr# -> MutableByteArray# s -> Int# -> Int# -> State# s -> State# s
copyAddrToByteArray# source target to count = inAnyThread (copyIn source 0# (unsafeCoerce# target) to count)

-- | Source, offset, target, count.
copyByteArrayToAddr# :: ByteArray# -> Int# -> Addr# -> Int# -> State# s -> State# s
copyByteArrayToAddr# source from target count = inAnyThread (copyOut source from target 0# count)

-- | Source, offset, target, count.
copyMutableByteArrayToAddr# :: MutableByteArray# s -> Int# -> Addr# -> Int# -> State# s -> State# s
copyMutableByteArrayToAddr# source = copyByteArrayToAddr# (unsafeCoerce# source)

inAnyThread :: IO () -> State# s -> State# s
inAnyThread (IO action) s = case action (unsafeCoerce# s) of (# t, _ #) -> unsafeCoerce# t

foreign import ccall unsafe "idler_copy_bytes" copyIn :: Addr# -> Int# -> ByteArray# -> Int# -> Int# -> IO ()
foreign import ccall unsafe "idler_copy_bytes" copyOut :: ByteArray# -> Int# -> Addr# -> Int# -> Int# -> IO ()
