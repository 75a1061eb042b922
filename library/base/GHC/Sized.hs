{-# LANGUAGE CPP, FunctionalDependencies, MagicHash, NoImplicitPrelude #-}

-- | Whole numbers of 8, 16, 32 and 64 bits. Each is held in a machine word, extended by its sign or by zeros.
module GHC.Sized
  ( Int8 (..), Int16 (..), Int32 (..), Int64 (..), Word8 (..), Word16 (..), Word32 (..), Word64 (..)
  , byteSwap16, byteSwap32, byteSwap64, bitReverse8, bitReverse16, bitReverse32, bitReverse64
  ) where

import Data.Bits
import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

data Int8 = I8# Int#
data Int16 = I16# Int#
data Int32 = I32# Int#
data Int64 = I64# Int#
data Word8 = W8# Word#
data Word16 = W16# Word#
data Word32 = W32# Word#
data Word64 = W64# Word#

-- | A type whose arithmetic is that of 'Int' or 'Word', cut to its width.
class (Integral wide, Bits wide) => Sized a wide | a -> wide where
  widen :: a -> wide
  narrow :: wide -> a

  -- | 'narrow' for a number that is known to fit.
  exact :: wide -> a

instance Sized Int8 Int where
  widen (I8# n) = I# n
  narrow (I# n) = I8# (narrow8Int# n)
  exact (I# n) = I8# n

instance Sized Int16 Int where
  widen (I16# n) = I# n
  narrow (I# n) = I16# (narrow16Int# n)
  exact (I# n) = I16# n

instance Sized Int32 Int where
  widen (I32# n) = I# n
  narrow (I# n) = I32# (narrow32Int# n)
  exact (I# n) = I32# n

instance Sized Int64 Int where
  widen (I64# n) = I# n
  narrow (I# n) = I64# n
  exact (I# n) = I64# n

instance Sized Word8 Word where
  widen (W8# n) = W# n
  narrow (W# n) = W8# (narrow8Word# n)
  exact (W# n) = W8# n

instance Sized Word16 Word where
  widen (W16# n) = W# n
  narrow (W# n) = W16# (narrow16Word# n)
  exact (W# n) = W16# n

instance Sized Word32 Word where
  widen (W32# n) = W# n
  narrow (W# n) = W32# (narrow32Word# n)
  exact (W# n) = W32# n

instance Sized Word64 Word where
  widen (W64# n) = W# n
  narrow (W# n) = W64# n
  exact (W# n) = W64# n

-- | Keeps from a division the one quotient that does not fit.
dividing :: (Bits a, Bounded a, Num a) => a -> a -> r -> r
dividing a b result = if isSigned a && b == negate 1 && a == minBound then overflowError else result
{-# INLINE dividing #-}

exactBoth :: Sized a wide => (wide, wide) -> (a, a)
exactBoth (q, r) = case exact q of !q' -> case exact r of !r' -> (q', r')
{-# INLINE exactBoth #-}

checkedToEnum :: (Integral a, Bounded a, Show a) => String -> Int -> a
checkedToEnum name n
  | fromIntegral x == n && (x < 0) == (n < 0) = x
  | otherwise = toEnumError name n (minBound `asTypeOf` x, maxBound)
  where
    !x = fromIntegral n
{-# INLINE checkedToEnum #-}

checkedFromEnum :: (Integral a, FiniteBits a, Show a) => String -> a -> Int
checkedFromEnum name x = if isSigned x || finiteBitSize x < 64 || n >= 0 then n else fromEnumError name x
  where
    !n = fromIntegral x
{-# INLINE checkedFromEnum #-}

-- | The number's own bits, extended by zeros.
ownBits :: (Integral a, FiniteBits a) => a -> Word
ownBits x = if isSigned x then fromIntegral x .&. unsafeShiftR maxBound (64 - finiteBitSize x) else fromIntegral x
{-# INLINE ownBits #-}

rotateWithin :: (Integral a, FiniteBits a) => a -> Int -> a
rotateWithin x n = fromIntegral (unsafeShiftL bits (n .&. top) .|. unsafeShiftR bits (negate n .&. top))
  where
    !bits = ownBits x
    !top = finiteBitSize x - 1
{-# INLINE rotateWithin #-}

#define SIZED(T, NAME, WIDTH, SIGNED, LEAST) \
instance Eq T where { a == b = widen a == widen b; a /= b = widen a /= widen b }; \
instance Ord T where \
  { compare a b = compare (widen a) (widen b); a < b = widen a < widen b; a <= b = widen a <= widen b \
  ; a > b = widen a > widen b; a >= b = widen a >= widen b }; \
instance Show T where { showsPrec precedence a = showsPrec precedence (widen a) }; \
instance Read T where { readPrec = fmap fromInteger readPrec; readListPrec = readListPrecDefault }; \
instance Bounded T where { minBound = LEAST; maxBound = complement minBound }; \
instance Num T where \
  { a + b = narrow (widen a + widen b); a - b = narrow (widen a - widen b); a * b = narrow (widen a * widen b) \
  ; negate a = narrow (negate (widen a)); abs a = narrow (abs (widen a)); signum a = narrow (signum (widen a)) \
  ; fromInteger n = narrow (fromInteger n); {-# INLINE fromInteger #-}; fromWord# n = narrow (fromWord# n) }; \
instance Real T where { toRational a = toRational (widen a) }; \
instance Integral T where \
  { quot a b = dividing a b (exact (quot (widen a) (widen b))); {-# INLINE quot #-} \
  ; div a b = dividing a b (exact (div (widen a) (widen b))); {-# INLINE div #-} \
  ; rem a b = exact (rem (widen a) (widen b)); {-# INLINE rem #-} \
  ; mod a b = exact (mod (widen a) (widen b)); {-# INLINE mod #-} \
  ; quotRem a b = dividing a b (exactBoth (quotRem (widen a) (widen b))); {-# INLINE quotRem #-} \
  ; divMod a b = dividing a b (exactBoth (divMod (widen a) (widen b))); {-# INLINE divMod #-} \
  ; toInteger a = toInteger (widen a); withIntegral# a = withIntegral# (widen a); {-# INLINE withIntegral# #-} }; \
instance Enum T where \
  { succ a = if a == maxBound then succError NAME else a + 1 \
  ; pred a = if a == minBound then predError NAME else a - 1 \
  ; toEnum = checkedToEnum NAME; fromEnum = checkedFromEnum NAME \
  ; enumFrom a = enumFromTo a maxBound; {-# INLINE enumFrom #-} \
  ; enumFromThen a b = enumFromThenTo a b (if b >= a then maxBound else minBound) \
  ; enumFromTo a b = map exact (enumFromTo (widen a) (widen b)); {-# INLINE enumFromTo #-} \
  ; enumFromThenTo a b c = map exact (enumFromThenTo (widen a) (widen b) (widen c)); {-# INLINE enumFromThenTo #-} }; \
instance Ix T where \
  { range (low, high) = enumFromTo low high; inRange (low, high) a = low <= a && a <= high \
  ; unsafeIndex (low, _) a = fromIntegral (widen a - widen low) }; \
instance Bits T where \
  { a .&. b = exact (widen a .&. widen b); a .|. b = exact (widen a .|. widen b) \
  ; xor a b = exact (xor (widen a) (widen b)); complement a = narrow (complement (widen a)) \
  ; shiftL a n = narrow (shiftL (widen a) n); {-# INLINE shiftL #-} \
  ; shiftR a n = exact (shiftR (widen a) n); {-# INLINE shiftR #-} \
  ; unsafeShiftL a n = narrow (unsafeShiftL (widen a) n); unsafeShiftR a n = exact (unsafeShiftR (widen a) n) \
  ; rotate = rotateWithin; {-# INLINE rotate #-} \
  ; bit = bitDefault; {-# INLINE bit #-}; testBit = testBitDefault; {-# INLINE testBit #-} \
  ; zeroBits = 0; bitSizeMaybe _ = Just WIDTH; isSigned _ = SIGNED; popCount a = popCount (ownBits a) }; \
instance FiniteBits T where \
  { finiteBitSize _ = WIDTH; countLeadingZeros a = countLeadingZeros (ownBits a) - (64 - WIDTH) \
  ; countTrailingZeros a = min WIDTH (countTrailingZeros (ownBits a)) }

SIZED(Int8, "Int8", 8, True, bit 7)
SIZED(Int16, "Int16", 16, True, bit 15)
SIZED(Int32, "Int32", 32, True, bit 31)
SIZED(Int64, "Int64", 64, True, bit 63)
SIZED(Word8, "Word8", 8, False, 0)
SIZED(Word16, "Word16", 16, False, 0)
SIZED(Word32, "Word32", 32, False, 0)
SIZED(Word64, "Word64", 64, False, 0)

-- | Reverses the order of the bytes.
byteSwap16 :: Word16 -> Word16
byteSwap16 (W16# n) = W16# (byteSwap16# n)

-- | Reverses the order of the bytes.
byteSwap32 :: Word32 -> Word32
byteSwap32 (W32# n) = W32# (byteSwap32# n)

-- | Reverses the order of the bytes.
byteSwap64 :: Word64 -> Word64
byteSwap64 (W64# n) = W64# (byteSwap# n)

-- | Reverses the order of the bits.
bitReverse8 :: Word8 -> Word8
bitReverse8 = reverseWithin

-- | Reverses the order of the bits.
bitReverse16 :: Word16 -> Word16
bitReverse16 = reverseWithin

-- | Reverses the order of the bits.
bitReverse32 :: Word32 -> Word32
bitReverse32 = reverseWithin

-- | Reverses the order of the bits.
bitReverse64 :: Word64 -> Word64
bitReverse64 = swap 1 0x5555555555555555 . swap 2 0x3333333333333333 . swap 4 0x0F0F0F0F0F0F0F0F . byteSwap64
  where
    swap distance low n = unsafeShiftL (n .&. low) distance .|. unsafeShiftR n distance .&. low

reverseWithin :: (Integral a, FiniteBits a) => a -> a
reverseWithin x = fromIntegral (bitReverse64 (fromIntegral x) `unsafeShiftR` (64 - finiteBitSize x))
