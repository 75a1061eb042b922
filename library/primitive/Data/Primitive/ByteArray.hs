{-# LANGUAGE MagicHash, TypeFamilies, UnboxedTuples #-}

-- | Arrays of bytes. An index counts elements, any other offset or size counts bytes, and nothing checks bounds.
module Data.Primitive.ByteArray
  ( ByteArray (..), MutableByteArray (..), ByteArray#, MutableByteArray#, newByteArray, newPinnedByteArray
  , newAlignedPinnedByteArray, resizeMutableByteArray, shrinkMutableByteArray, readByteArray, writeByteArray
  , indexByteArray, emptyByteArray, byteArrayFromList, byteArrayFromListN, foldrByteArray, compareByteArrays
  , freezeByteArray, thawByteArray, runByteArray, unsafeFreezeByteArray, unsafeThawByteArray, copyByteArray
  , copyMutableByteArray, moveByteArray, copyByteArrayToPtr, copyMutableByteArrayToPtr, copyByteArrayToAddr
  , copyMutableByteArrayToAddr, setByteArray, fillByteArray, cloneByteArray, cloneMutableByteArray, sizeofByteArray
  , sizeofMutableByteArray, getSizeofMutableByteArray, sameMutableByteArray, byteArrayContents
  , mutableByteArrayContents
  ) where

import Control.DeepSeq
import Control.Monad
import Control.Monad.Primitive
import Control.Monad.ST
import Data.List (intercalate)
import Data.Primitive.Types
import Data.Word
import GHC.Exts hiding (setByteArray#)
import qualified GHC.Exts as Exts
import Numeric (showHex)

-- | Immutable bytes.
data ByteArray = ByteArray ByteArray#

-- | Mutable bytes.
data MutableByteArray s = MutableByteArray (MutableByteArray# s)

allocating
  :: PrimMonad m
  => (State# (PrimState m) -> (# State# (PrimState m), MutableByteArray# (PrimState m) #))
  -> m (MutableByteArray (PrimState m))
allocating allocate = primitive (\s -> case allocate s of (# t, bytes #) -> (# t, MutableByteArray bytes #))
{-# INLINE allocating #-}

-- | Bytes that are not cleared. Those of the second never move.
newByteArray, newPinnedByteArray :: PrimMonad m => Int -> m (MutableByteArray (PrimState m))
newByteArray (I# size) = allocating (newByteArray# size)
newPinnedByteArray (I# size) = allocating (newPinnedByteArray# size)

-- | 'newPinnedByteArray' with a size and an alignment.
newAlignedPinnedByteArray :: PrimMonad m => Int -> Int -> m (MutableByteArray (PrimState m))
newAlignedPinnedByteArray (I# size) (I# aligned) = allocating (newAlignedPinnedByteArray# size aligned)

-- | An array of that size that starts with the same bytes. The old one must not be used again.
resizeMutableByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> m (MutableByteArray (PrimState m))
resizeMutableByteArray (MutableByteArray bytes) (I# size) = allocating (resizeMutableByteArray# bytes size)

-- | Keeps only that many bytes.
shrinkMutableByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> m ()
shrinkMutableByteArray (MutableByteArray bytes) (I# size) = primitive_ (shrinkMutableByteArray# bytes size)

-- | The element at an index.
readByteArray :: (Prim a, PrimMonad m) => MutableByteArray (PrimState m) -> Int -> m a
readByteArray (MutableByteArray bytes) (I# i) = primitive (readByteArray# bytes i)
{-# INLINE readByteArray #-}

-- | Replaces the element at an index.
writeByteArray :: (Prim a, PrimMonad m) => MutableByteArray (PrimState m) -> Int -> a -> m ()
writeByteArray (MutableByteArray bytes) (I# i) x = primitive_ (writeByteArray# bytes i x)
{-# INLINE writeByteArray #-}

-- | The element at an index.
indexByteArray :: Prim a => ByteArray -> Int -> a
indexByteArray (ByteArray bytes) (I# i) = indexByteArray# bytes i
{-# INLINE indexByteArray #-}

-- | No bytes.
emptyByteArray :: ByteArray
emptyByteArray = runByteArray (newByteArray 0)
{-# NOINLINE emptyByteArray #-}

-- | The bytes of a list's elements.
byteArrayFromList :: Prim a => [a] -> ByteArray
byteArrayFromList list = byteArrayFromListN (length list) list

-- | 'byteArrayFromList' for a list of that length.
byteArrayFromListN :: forall a. Prim a => Int -> [a] -> ByteArray
byteArrayFromListN count list = runByteArray $ do
  bytes <- newByteArray (count * sizeOf (undefined :: a))
  let fill !i (x : rest) | i < count = writeByteArray bytes i x >> fill (i + 1) rest
      fill i rest = unless (i == count && null rest) (errorWithoutStackTrace "fromListN: the list has another length")
  bytes <$ fill 0 list

-- | Folds over the elements from the right.
foldrByteArray :: forall a b. Prim a => (a -> b -> b) -> b -> ByteArray -> b
foldrByteArray f z !bytes = go 0
  where
    !count = sizeofByteArray bytes `quot` sizeOf (undefined :: a)
    go i = if i < count then (f $! indexByteArray bytes i) (go (i + 1)) else z
{-# INLINE foldrByteArray #-}

-- | Compares that many bytes from an offset of each.
compareByteArrays :: ByteArray -> Int -> ByteArray -> Int -> Int -> Ordering
compareByteArrays (ByteArray a) (I# i) (ByteArray b) (I# j) (I# count) =
  compare (I# (compareByteArrays# a i b j count)) 0

-- | An immutable copy of the slice with that offset and size.
freezeByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> Int -> m ByteArray
freezeByteArray bytes offset size = cloneMutableByteArray bytes offset size >>= unsafeFreezeByteArray

-- | A mutable copy of a slice.
thawByteArray :: PrimMonad m => ByteArray -> Int -> Int -> m (MutableByteArray (PrimState m))
thawByteArray = cloneMutableByteArray . readOnly

-- | A copy of a slice.
cloneByteArray :: ByteArray -> Int -> Int -> ByteArray
cloneByteArray bytes offset size = runByteArray (thawByteArray bytes offset size)

-- | A copy of a slice.
cloneMutableByteArray
  :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> Int -> m (MutableByteArray (PrimState m))
cloneMutableByteArray bytes offset size = newByteArray size >>= \copy -> copy <$ moveByteArray copy 0 bytes offset size

readOnly :: ByteArray -> MutableByteArray s
readOnly (ByteArray bytes) = MutableByteArray (unsafeCoerce# bytes)

-- | The array that an action leaves.
runByteArray :: (forall s. ST s (MutableByteArray s)) -> ByteArray
runByteArray action = runST (action >>= unsafeFreezeByteArray)
{-# INLINE runByteArray #-}

-- | The same array, which must not be written again.
unsafeFreezeByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> m ByteArray
unsafeFreezeByteArray (MutableByteArray bytes) =
  primitive (\s -> case unsafeFreezeByteArray# bytes s of (# t, frozen #) -> (# t, ByteArray frozen #))

-- | The same array, whose immutable form must not be used again.
unsafeThawByteArray :: PrimMonad m => ByteArray -> m (MutableByteArray (PrimState m))
unsafeThawByteArray (ByteArray bytes) = allocating (unsafeThawByteArray# bytes)

-- | Target, offset, source, offset, size.
copyByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> ByteArray -> Int -> Int -> m ()
copyByteArray target to = moveByteArray target to . readOnly

-- | Target, offset, source, offset, size. The two may overlap.
copyMutableByteArray, moveByteArray
  :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> MutableByteArray (PrimState m) -> Int -> Int -> m ()
copyMutableByteArray = moveByteArray
moveByteArray (MutableByteArray target) (I# to) (MutableByteArray source) (I# from) (I# size) =
  primitive_ (copyMutableByteArray# source from target to size)

-- | Target, source, index, count of elements.
copyByteArrayToPtr :: (PrimMonad m, Prim a) => Ptr a -> ByteArray -> Int -> Int -> m ()
copyByteArrayToPtr target = copyMutableByteArrayToPtr target . readOnly

-- | Target, source, index, count of elements.
copyMutableByteArrayToPtr
  :: forall m a. (PrimMonad m, Prim a) => Ptr a -> MutableByteArray (PrimState m) -> Int -> Int -> m ()
copyMutableByteArrayToPtr (Ptr target) (MutableByteArray source) (I# from) (I# count) =
  let size = sizeOf# (undefined :: a)
   in primitive_ (copyMutableByteArrayToAddr# source (from *# size) target (count *# size))

-- | Target, source, offset, size.
copyByteArrayToAddr :: PrimMonad m => Ptr Word8 -> ByteArray -> Int -> Int -> m ()
copyByteArrayToAddr = copyByteArrayToPtr

-- | Target, source, offset, size.
copyMutableByteArrayToAddr :: PrimMonad m => Ptr Word8 -> MutableByteArray (PrimState m) -> Int -> Int -> m ()
copyMutableByteArrayToAddr = copyMutableByteArrayToPtr

-- | Writes a value at that many places from an index.
setByteArray :: (Prim a, PrimMonad m) => MutableByteArray (PrimState m) -> Int -> Int -> a -> m ()
setByteArray (MutableByteArray bytes) (I# i) (I# count) x = primitive_ (setByteArray# bytes i count x)

-- | Writes a byte at that many places from an offset.
fillByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> Int -> Int -> Word8 -> m ()
fillByteArray (MutableByteArray bytes) (I# offset) (I# size) byte =
  case fromIntegral byte of I# value -> primitive_ (Exts.setByteArray# bytes offset size value)

-- | The size.
sizeofByteArray :: ByteArray -> Int
sizeofByteArray (ByteArray bytes) = I# (sizeofByteArray# bytes)

-- | The size of an array that is never shrunk.
sizeofMutableByteArray :: MutableByteArray s -> Int
sizeofMutableByteArray (MutableByteArray bytes) = I# (sizeofMutableByteArray# bytes)

-- | The size.
getSizeofMutableByteArray :: PrimMonad m => MutableByteArray (PrimState m) -> m Int
getSizeofMutableByteArray (MutableByteArray bytes) =
  primitive (\s -> case getSizeofMutableByteArray# bytes s of (# t, size #) -> (# t, I# size #))

-- | Whether the two are one array.
sameMutableByteArray :: MutableByteArray s -> MutableByteArray s -> Bool
sameMutableByteArray (MutableByteArray a) (MutableByteArray b) = isTrue# (sameMutableByteArray# a b)

-- | The address of a pinned array.
byteArrayContents :: ByteArray -> Ptr Word8
byteArrayContents (ByteArray bytes) = Ptr (byteArrayContents# bytes)

-- | The address of a pinned array.
mutableByteArrayContents :: MutableByteArray s -> Ptr Word8
mutableByteArrayContents (MutableByteArray bytes) = byteArrayContents (ByteArray (unsafeCoerce# bytes))

instance Eq (MutableByteArray s) where (==) = sameMutableByteArray
instance Eq ByteArray where a == b = compare a b == EQ
instance NFData (MutableByteArray s) where rnf = rwhnf
instance NFData ByteArray where rnf = rwhnf
instance Semigroup ByteArray where a <> b = mconcat [a, b]

-- | Shorter arrays come first.
instance Ord ByteArray where
  compare a b = compare (sizeofByteArray a) (sizeofByteArray b) <> compareByteArrays a 0 b 0 (sizeofByteArray a)

instance Show ByteArray where
  show bytes =
    "[" ++ intercalate ", " [(if byte < 16 then "0x0" else "0x") ++ showHex byte "" | byte <- toList bytes] ++ "]"

instance Monoid ByteArray where
  mempty = emptyByteArray
  mconcat parts = runByteArray $ do
    whole <- newByteArray (sum (map sizeofByteArray parts))
    let place at part = at + sizeofByteArray part <$ copyByteArray whole at part 0 (sizeofByteArray part)
    whole <$ foldM_ place 0 parts

instance IsList ByteArray where
  type Item ByteArray = Word8
  fromList = byteArrayFromList
  toList = foldrByteArray (:) []
