{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Operations on the bits of whole numbers.
module Data.Bits (Bits (..), FiniteBits (..), bitDefault, testBitDefault, popCountDefault, toIntegralSized) where

import GHC.Base
import GHC.Integer
import GHC.Natural
import GHC.Num
import GHC.Real

infixl 8 `shift`, `rotate`, `shiftL`, `shiftR`, `rotateL`, `rotateR`, `unsafeShiftL`, `unsafeShiftR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

-- | Sequences of bits, numbered from the least significant.
class Eq a => Bits a where
  {-# MINIMAL (.&.), (.|.), xor, complement, (shift | shiftL, shiftR), (rotate | rotateL, rotateR),
              bitSize, bitSizeMaybe, isSigned, testBit, bit, popCount #-}
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a

  -- | To the left by a positive count, and to the right by a negative one.
  shift, rotate :: a -> Int -> a
  shift x n = if n >= 0 then shiftL x n else shiftR x (negate n)
  {-# INLINE shift #-}
  rotate x n = if n >= 0 then rotateL x n else rotateR x (negate n)

  zeroBits :: a
  zeroBits = clearBit (bit 0) 0

  bit :: Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  setBit x n = x .|. bit n
  {-# INLINE setBit #-}
  clearBit x n = x .&. complement (bit n)
  {-# INLINE clearBit #-}
  complementBit x n = x `xor` bit n
  {-# INLINE complementBit #-}
  testBit :: a -> Int -> Bool

  bitSizeMaybe :: a -> Maybe Int
  bitSize :: a -> Int
  bitSize x = case bitSizeMaybe x of
    Just size -> size
    Nothing -> errorWithoutStackTrace "bitSize is undefined"
  isSigned :: a -> Bool

  shiftL, shiftR, rotateL, rotateR :: a -> Int -> a
  shiftL = shift
  shiftR x n = shift x (negate n)
  rotateL = rotate
  rotateR x n = rotate x (negate n)
  {-# INLINE rotateR #-}

  -- | For a count that is not negative, and less than the width.
  unsafeShiftL, unsafeShiftR :: a -> Int -> a
  unsafeShiftL = shiftL
  unsafeShiftR = shiftR

  popCount :: a -> Int

-- | Types with a fixed number of bits.
class Bits a => FiniteBits a where
  finiteBitSize :: a -> Int
  countLeadingZeros, countTrailingZeros :: a -> Int
  countLeadingZeros x = until (\n -> n == size || testBit x (size - 1 - n)) (+ 1) 0
    where
      size = finiteBitSize x
  countTrailingZeros x = until (\n -> n == finiteBitSize x || testBit x n) (+ 1) 0

-- | 'bit' for numbers.
bitDefault :: (Bits a, Num a) => Int -> a
bitDefault n = 1 `shiftL` n
{-# INLINE bitDefault #-}

-- | 'testBit' for numbers.
testBitDefault :: (Bits a, Num a) => a -> Int -> Bool
testBitDefault x n = x .&. bit n /= 0
{-# INLINE testBitDefault #-}

-- | 'popCount' for numbers.
popCountDefault :: (Bits a, Num a) => a -> Int
popCountDefault = go 0
  where
    go !count x = if x == 0 then count else go (count + 1) (x .&. (x - 1))

-- | The same number at another type, if it fits.
toIntegralSized :: (Integral a, Integral b, Bits a, Bits b) => a -> Maybe b
toIntegralSized x
  | x < 0 && not (isSigned y) = Nothing
  | toInteger y == toInteger x = Just y
  | otherwise = Nothing
  where
    y = fromIntegral x

-- | Picks between a shift within a word and one beyond it. A negative count is an overflow.
checkedShift :: Int -> a -> a -> a
checkedShift count@(I# n) within beyond
  | isTrue# (ltWord# (int2Word# n) 64##) = within
  | count < 0 = overflowError
  | otherwise = beyond
{-# INLINE checkedShift #-}

toWord :: Int -> Word
toWord (I# n) = W# (int2Word# n)

toInt :: Word -> Int
toInt (W# n) = I# (word2Int# n)

instance Bits Word where
  W# a .&. W# b = W# (and# a b)
  W# a .|. W# b = W# (or# a b)
  xor (W# a) (W# b) = W# (xor# a b)
  complement (W# a) = W# (not# a)
  unsafeShiftL (W# a) (I# n) = W# (uncheckedShiftL# a n)
  unsafeShiftR (W# a) (I# n) = W# (uncheckedShiftRL# a n)
  shiftL !x n = checkedShift n (unsafeShiftL x n) 0
  {-# INLINE shiftL #-}
  shiftR !x n = checkedShift n (unsafeShiftR x n) 0
  {-# INLINE shiftR #-}
  rotate x n = unsafeShiftL x (n .&. 63) .|. unsafeShiftR x (negate n .&. 63)
  {-# INLINE rotate #-}
  zeroBits = 0
  bit = bitDefault
  {-# INLINE bit #-}
  testBit = testBitDefault
  {-# INLINE testBit #-}
  bitSizeMaybe _ = Just 64
  isSigned _ = False
  popCount (W# a) = toInt (W# (popCnt# a))

instance FiniteBits Word where
  finiteBitSize _ = 64
  countLeadingZeros (W# a) = toInt (W# (clz# a))
  countTrailingZeros (W# a) = toInt (W# (ctz# a))

instance Bits Int where
  I# a .&. I# b = I# (andI# a b)
  I# a .|. I# b = I# (orI# a b)
  xor (I# a) (I# b) = I# (xorI# a b)
  complement (I# a) = I# (notI# a)
  unsafeShiftL (I# a) (I# n) = I# (uncheckedIShiftL# a n)
  unsafeShiftR (I# a) (I# n) = I# (uncheckedIShiftRA# a n)
  shiftL !x n = checkedShift n (unsafeShiftL x n) 0
  {-# INLINE shiftL #-}
  shiftR !x n = checkedShift n (unsafeShiftR x n) (unsafeShiftR x 63)
  {-# INLINE shiftR #-}
  rotate x n = toInt (rotate (toWord x) n)
  {-# INLINE rotate #-}
  zeroBits = 0
  bit = bitDefault
  {-# INLINE bit #-}
  testBit = testBitDefault
  {-# INLINE testBit #-}
  bitSizeMaybe _ = Just 64
  isSigned _ = True
  popCount = popCount . toWord

instance FiniteBits Int where
  finiteBitSize _ = 64
  countLeadingZeros = countLeadingZeros . toWord
  countTrailingZeros = countTrailingZeros . toWord

instance Bits Bool where
  (.&.) = (&&)
  (.|.) = (||)
  xor = (/=)
  complement = not
  shift x n = x && n == 0
  rotate x _ = x
  bit n = n == 0
  testBit x n = x && n == 0
  bitSizeMaybe _ = Just 1
  isSigned _ = False
  popCount x = if x then 1 else 0

instance FiniteBits Bool where
  finiteBitSize _ = 1

instance Bits Integer where
  (.&.) = integerAnd
  (.|.) = integerOr
  xor = integerXor
  complement = integerComplement
  shiftL x n = if n < 0 then overflowError else integerShiftL x n
  shiftR x n = if n < 0 then overflowError else integerShiftR x n
  rotate = shift
  zeroBits = 0
  bit = integerBit
  testBit = integerTestBit
  bitSizeMaybe _ = Nothing
  bitSize _ = errorWithoutStackTrace "Data.Bits.bitSize(Integer)"
  isSigned _ = True
  popCount = integerPopCount

instance Bits Natural where
  Natural a .&. Natural b = Natural (a .&. b)
  Natural a .|. Natural b = Natural (a .|. b)
  xor (Natural a) (Natural b) = Natural (xor a b)
  complement _ = errorWithoutStackTrace "Bits.complement: Natural complement undefined"
  shiftL (Natural a) = Natural . shiftL a
  shiftR (Natural a) = Natural . shiftR a
  rotate = shift
  zeroBits = 0
  bit = Natural . bit
  clearBit (Natural a) = Natural . clearBit a
  testBit (Natural a) = testBit a
  bitSizeMaybe _ = Nothing
  bitSize _ = errorWithoutStackTrace "Data.Bits.bitSize(Natural)"
  isSigned _ = False
  popCount (Natural a) = popCount a
