{-# LANGUAGE CPP, MagicHash, UnboxedTuples #-}

-- | Arrays of unboxed elements, addressed by unchecked offsets.
module Data.Array.Storage
  ( UArray (..), STUArray (..), Element (..)
  , unsafeNewSTUArray, zeroedSTUArray, unsafeFreezeSTUArray, unsafeThawSTUArray, freezeSTUArray, thawSTUArray
  , castSTUArray
  ) where

import Data.Bits
import GHC.Arr
import GHC.Base
import GHC.Ptr
import GHC.ST
import GHC.Sized

-- The macro brackets its type, which may be an application.
{- HLINT ignore "Redundant bracket" -}

-- | An immutable array: its bounds, its size and its bytes.
data UArray i e = UArray !i !i !Int ByteArray#

-- | A mutable array: its bounds, its size and its bytes.
data STUArray s i e = STUArray !i !i !Int (MutableByteArray# s)

instance Eq (STUArray s i e) where
  STUArray _ _ _ a == STUArray _ _ _ b = isTrue# (sameObject# a b)

-- | Types that are stored as bytes.
class Element e where
  -- | How many bytes that many elements take. The first argument is not evaluated.
  bytesFor :: e -> Int -> Int
  indexElement :: UArray i e -> Int -> e
  readElement :: STUArray s i e -> Int -> ST s e
  writeElement :: STUArray s i e -> Int -> e -> ST s ()

  -- | Stores one value everywhere.
  fillElements :: STUArray s i e -> e -> ST s ()
  fillElements a@(STUArray _ _ count _) e = go 0
    where
      go i = when (i < count) (writeElement a i e >> go (i + 1))
  {-# NOINLINE fillElements #-}

#define ELEMENT(T, BOX, SIZE, INDEX, READ, WRITE) \
instance Element (T) where \
  { bytesFor _ = scaled SIZE \
  ; indexElement (UArray _ _ _ bytes) (I# i) = BOX (INDEX bytes i); {-# INLINE indexElement #-} \
  ; readElement (STUArray _ _ _ bytes) (I# i) = ST (\s -> case READ bytes i s of { (# t, e #) -> (# t, BOX e #) }) \
  ; {-# INLINE readElement #-} \
  ; writeElement (STUArray _ _ _ bytes) (I# i) (BOX e) = ST (\s -> case WRITE bytes i e s of { t -> (# t, () #) }) \
  ; {-# INLINE writeElement #-} }

ELEMENT(Char, C#, 4, indexWideCharArray#, readWideCharArray#, writeWideCharArray#)
ELEMENT(Int, I#, 8, indexIntArray#, readIntArray#, writeIntArray#)
ELEMENT(Int8, I8#, 1, indexInt8Array#, readInt8Array#, writeInt8Array#)
ELEMENT(Int16, I16#, 2, indexInt16Array#, readInt16Array#, writeInt16Array#)
ELEMENT(Int32, I32#, 4, indexInt32Array#, readInt32Array#, writeInt32Array#)
ELEMENT(Int64, I64#, 8, indexInt64Array#, readInt64Array#, writeInt64Array#)
ELEMENT(Word, W#, 8, indexWordArray#, readWordArray#, writeWordArray#)
ELEMENT(Word8, W8#, 1, indexWord8Array#, readWord8Array#, writeWord8Array#)
ELEMENT(Word16, W16#, 2, indexWord16Array#, readWord16Array#, writeWord16Array#)
ELEMENT(Word32, W32#, 4, indexWord32Array#, readWord32Array#, writeWord32Array#)
ELEMENT(Word64, W64#, 8, indexWord64Array#, readWord64Array#, writeWord64Array#)
ELEMENT(Float, F#, 4, indexFloatArray#, readFloatArray#, writeFloatArray#)
ELEMENT(Double, D#, 8, indexDoubleArray#, readDoubleArray#, writeDoubleArray#)
ELEMENT(Ptr a, Ptr, 8, indexAddrArray#, readAddrArray#, writeAddrArray#)
ELEMENT(FunPtr a, FunPtr, 8, indexAddrArray#, readAddrArray#, writeAddrArray#)

-- | One bit each.
instance Element Bool where
  bytesFor _ count = 8 * (wordOf count + 1)
  indexElement (UArray low high count bytes) i = indexElement (UArray low high count bytes) (wordOf i) .&. bitOf i /= 0
  {-# INLINE indexElement #-}
  readElement a i = readElement (asWords a) (wordOf i) >>= \word -> pure $! word .&. bitOf i /= 0
  {-# INLINE readElement #-}
  writeElement a i e = do
    word <- readElement (asWords a) (wordOf i)
    writeElement (asWords a) (wordOf i) (if e then word .|. bitOf i else word .&. complement (bitOf i))
  {-# INLINE writeElement #-}
  fillElements a e = setBytes a (if e then 0xFF else 0)

wordOf :: Int -> Int
wordOf i = unsafeShiftR i 6
{-# INLINE wordOf #-}

bitOf :: Int -> Word
bitOf i = unsafeShiftL 1 (i .&. 63)
{-# INLINE bitOf #-}

asWords :: STUArray s i Bool -> STUArray s i Word
asWords (STUArray low high count bytes) = STUArray low high count bytes
{-# INLINE asWords #-}

scaled :: Int -> Int -> Int
scaled size count = if count > maxBound `quot` size then tooLarge size count else size * count
{-# INLINE scaled #-}

tooLarge :: Int -> Int -> Int
tooLarge size count =
  errorWithoutStackTrace ("Data.Array.Base.safe_scale: Overflow; scale: " ++ show size ++ ", n: " ++ show count)
{-# NOINLINE tooLarge #-}

setBytes :: STUArray s i e -> Int -> ST s ()
setBytes (STUArray _ _ _ bytes) (I# byte) = ST $ \s -> case getSizeofMutableByteArray# bytes s of
  (# t, size #) -> case setByteArray# bytes 0# size byte t of u -> (# u, () #)

-- | A new array whose elements are not set.
unsafeNewSTUArray :: forall s i e. (Ix i, Element e) => (i, i) -> ST s (STUArray s i e)
unsafeNewSTUArray limits@(low, high) = case safeRangeSize limits of
  !count -> case bytesFor (arrEleBottom :: e) count of
    I# size -> ST $ \s -> case newByteArray# size s of
      (# t, bytes #) -> case STUArray low high count bytes of !result -> (# t, result #)
{-# INLINE unsafeNewSTUArray #-}

-- | A new array whose bytes are zero.
zeroedSTUArray :: (Ix i, Element e) => (i, i) -> ST s (STUArray s i e)
zeroedSTUArray limits = unsafeNewSTUArray limits >>= \a -> a <$ setBytes a 0
{-# INLINE zeroedSTUArray #-}

-- | The same array, which must not be written again.
unsafeFreezeSTUArray :: STUArray s i e -> ST s (UArray i e)
unsafeFreezeSTUArray (STUArray low high count bytes) = ST $ \s -> case unsafeFreezeByteArray# bytes s of
  (# t, frozen #) -> case UArray low high count frozen of !result -> (# t, result #)
{-# INLINE unsafeFreezeSTUArray #-}

-- | The same array, whose immutable form must not be used again.
unsafeThawSTUArray :: UArray i e -> ST s (STUArray s i e)
unsafeThawSTUArray (UArray low high count frozen) = ST $ \s -> case unsafeThawByteArray# frozen s of
  (# t, bytes #) -> case STUArray low high count bytes of !result -> (# t, result #)
{-# INLINE unsafeThawSTUArray #-}

-- | A mutable copy.
thawSTUArray :: UArray i e -> ST s (STUArray s i e)
thawSTUArray (UArray low high count frozen) = ST $ \s -> case newByteArray# (sizeofByteArray# frozen) s of
  (# t, bytes #) -> case copyByteArray# frozen 0# bytes 0# (sizeofByteArray# frozen) t of
    u -> case STUArray low high count bytes of !result -> (# u, result #)

-- | An immutable copy.
freezeSTUArray :: STUArray s i e -> ST s (UArray i e)
freezeSTUArray (STUArray low high count bytes) =
  thawSTUArray (UArray low high count (unsafeCoerce# bytes)) >>= unsafeFreezeSTUArray

-- | The same bytes as elements of another type.
castSTUArray :: STUArray s i a -> ST s (STUArray s i b)
castSTUArray (STUArray low high count bytes) = pure (STUArray low high count bytes)
