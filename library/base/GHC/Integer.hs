{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Operations on 'Integer'. The case of small operands is inlined, and the rest is in "GHC.Integer.Big".
module GHC.Integer
  ( Integer (..)
  , integerFromInt, integerFromWord#, integerFromDecimal#, integerToInt#, integerToWord#
  , integerEq, integerAdd, integerSub, integerMul, integerNegate, integerAbs, integerSignum
  , integerIsNegative, integerIsZero
  , integerQuot, integerRem, integerDiv, integerMod, integerQuotRem#, integerDivMod#, integerGcd, gcdWord#
  , integerAnd, integerOr, integerXor, integerComplement, integerShiftL, integerShiftR
  , integerBit, integerTestBit, integerPopCount, integerLog2
  ) where

import GHC.Base
import GHC.Err
import GHC.Integer.Big

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}
{- HLINT ignore "Redundant lambda" -}

instance Eq Integer where
  (==) = comparison (==#)
  {-# INLINE (==) #-}
  (/=) = comparison (/=#)
  {-# INLINE (/=) #-}

instance Ord Integer where
  compare (IS a) (IS b) = compare (I# a) (I# b)
  compare a b = compare (I# (bigCompare# a b)) (I# 0#)
  {-# INLINE compare #-}
  (<) = comparison (<#)
  {-# INLINE (<) #-}
  (<=) = comparison (<=#)
  {-# INLINE (<=) #-}
  (>) = comparison (>#)
  {-# INLINE (>) #-}
  (>=) = comparison (>=#)
  {-# INLINE (>=) #-}

comparison :: (Int# -> Int# -> Int#) -> Integer -> Integer -> Bool
comparison holds = \ !a !b -> case (# a, b #) of
  (# IS m, IS n #) -> isTrue# (holds m n)
  _ -> isTrue# (holds (bigCompare# a b) 0#)
{-# INLINE comparison #-}

-- | Equality, which patterns with large literals use.
integerEq :: Integer -> Integer -> Bool
integerEq = (==)

-- | Widens an 'Int'.
integerFromInt :: Int -> Integer
integerFromInt (I# n) = IS n
{-# INLINE integerFromInt #-}

-- | Widens a word.
integerFromWord# :: Word# -> Integer
integerFromWord# word = if isTrue# (word2Int# word >=# 0#) then IS (word2Int# word) else bigFromWord# word
{-# INLINE integerFromWord# #-}

-- | The value of a literal: an optional minus, then digits up to a zero byte.
integerFromDecimal# :: Addr# -> Integer
integerFromDecimal# text = case indexCharOffAddr# text 0# of
  '-'# -> integerNegate (go (IS 0#) 1#)
  _ -> go (IS 0#) 0#
  where
    go :: Integer -> Int# -> Integer
    go !value index = case ord# (indexCharOffAddr# text index) of
      0# -> value
      digit -> go (bigAdd (bigMultiply value (IS 10#)) (IS (digit -# 48#))) (index +# 1#)
{-# NOINLINE integerFromDecimal# #-}

-- | The low 64 bits.
integerToInt# :: Integer -> Int#
integerToInt# (IS n) = n
integerToInt# (IP limbs) = indexIntArray# limbs 0#
integerToInt# (IN limbs) = negateInt# (indexIntArray# limbs 0#)
{-# INLINE integerToInt# #-}

-- | The low 64 bits.
integerToWord# :: Integer -> Word#
integerToWord# n = int2Word# (integerToInt# n)
{-# INLINE integerToWord# #-}

-- | Tries an operation on words that reports overflow, before the general one.
checked :: (Int# -> Int# -> (# Int#, Int# #)) -> (Integer -> Integer -> Integer) -> Integer -> Integer -> Integer
checked small big = \ !a !b -> case (# a, b #) of
  (# IS m, IS n #) | (# result, 0# #) <- small m n -> IS result
  _ -> big a b
{-# INLINE checked #-}

-- | Sum, difference and product.
integerAdd, integerSub, integerMul :: Integer -> Integer -> Integer
integerAdd a b = checked addIntC# bigAdd a b
{-# INLINE integerAdd #-}
integerSub a b = checked subIntC# bigSubtract a b
{-# INLINE integerSub #-}
integerMul a b = checked mulIntC# bigMultiply a b
{-# INLINE integerMul #-}

-- | Negation, magnitude and sign.
integerNegate, integerAbs, integerSignum :: Integer -> Integer
integerNegate (IS n) | I# n /= minInt = IS (negateInt# n)
integerNegate n = bigNegate n
{-# INLINE integerNegate #-}
integerAbs n = if integerIsNegative n then integerNegate n else n
integerSignum (IS n) = IS ((n ># 0#) -# (n <# 0#))
integerSignum (IP _) = IS 1#
integerSignum (IN _) = IS (negateInt# 1#)

-- | Whether it is less than zero.
integerIsNegative :: Integer -> Bool
integerIsNegative (IS n) = isTrue# (n <# 0#)
integerIsNegative (IP _) = False
integerIsNegative (IN _) = True
{-# INLINE integerIsNegative #-}

-- | Whether it is zero.
integerIsZero :: Integer -> Bool
integerIsZero (IS 0#) = True
integerIsZero _ = False
{-# INLINE integerIsZero #-}

-- | Divides words in place when the divisor is positive, which rules out both failure and overflow.
division :: (Int# -> Int# -> Int#) -> (Integer -> Integer -> Integer) -> Integer -> Integer -> Integer
division small general = \ !a !b -> case (# a, b #) of
  (# IS m, IS n #) | isTrue# (n ># 0#) -> IS (small m n)
  _ -> general a b
{-# INLINE division #-}

-- | The four divisions of 'Integral'.
integerQuot, integerRem, integerDiv, integerMod :: Integer -> Integer -> Integer
integerQuot a b = division quotInt# generalQuot a b
{-# INLINE integerQuot #-}
integerRem a b = division remInt# generalRem a b
{-# INLINE integerRem #-}
integerDiv a b = division divInt# generalDiv a b
{-# INLINE integerDiv #-}
integerMod a b = division modInt# generalMod a b
{-# INLINE integerMod #-}

generalQuot, generalRem, generalDiv, generalMod :: Integer -> Integer -> Integer
generalQuot !_ (IS 0#) = divZeroError
generalQuot (IS a) (IS b) | I# a /= minInt = IS (quotInt# a b)
generalQuot a b = bigQuot a b
{-# NOINLINE generalQuot #-}
generalRem !_ (IS 0#) = divZeroError
generalRem (IS a) (IS b) | I# a /= minInt = IS (remInt# a b)
generalRem a b = bigRem a b
{-# NOINLINE generalRem #-}
generalDiv a b
  | integerIsNegative a == integerIsNegative b = generalQuot a b
  | otherwise = case generalDivMod a b of (# q, _ #) -> q
{-# NOINLINE generalDiv #-}
generalMod a b = case generalRem a b of r -> if roundedUp r b then integerAdd r b else r
{-# NOINLINE generalMod #-}

-- | Whether a truncated division with this remainder and divisor rounded up.
roundedUp :: Integer -> Integer -> Bool
roundedUp remainder divisor = not (integerIsZero remainder) && integerIsNegative remainder /= integerIsNegative divisor

-- | Quotient and remainder, both evaluated.
integerQuotRem#, integerDivMod# :: Integer -> Integer -> (# Integer, Integer #)
integerQuotRem# (IS a) (IS b) | isTrue# (b ># 0#) = case quotRemInt# a b of (# q, r #) -> (# IS q, IS r #)
integerQuotRem# a b = generalQuotRem a b
{-# INLINE integerQuotRem# #-}
integerDivMod# (IS a) (IS b) | isTrue# (b ># 0#) = case divModInt# a b of (# q, r #) -> (# IS q, IS r #)
integerDivMod# a b = generalDivMod a b
{-# INLINE integerDivMod# #-}

generalQuotRem, generalDivMod :: Integer -> Integer -> (# Integer, Integer #)
generalQuotRem !a b = case if integerIsZero b then divZeroError else b of !divisor -> bigQuotRem# a divisor
{-# NOINLINE generalQuotRem #-}
generalDivMod a b = case generalQuotRem a b of
  (# q, r #)
    | roundedUp r b, !lower <- integerSub q (IS 1#), !rest <- integerAdd r b -> (# lower, rest #)
    | otherwise -> (# q, r #)
{-# NOINLINE generalDivMod #-}

-- | The greatest common divisor, which is never negative.
integerGcd :: Integer -> Integer -> Integer
integerGcd (IS a) (IS b) = integerFromWord# (gcdWord# (absolute a) (absolute b))
  where
    absolute :: Int# -> Word#
    absolute n = int2Word# (if isTrue# (n <# 0#) then negateInt# n else n)
integerGcd a b = bigGcd a b
{-# NOINLINE integerGcd #-}

-- | The greatest common divisor of two words, by Stein's method, whose loop has one branch and no division.
gcdWord# :: Word# -> Word# -> Word#
gcdWord# 0## b = b
gcdWord# a 0## = a
gcdWord# a b = uncheckedShiftL# (go (oddPart a) (oddPart b)) (word2Int# (ctz# (or# a b)))
  where
    oddPart :: Word# -> Word#
    oddPart n = uncheckedShiftRL# n (word2Int# (ctz# n))
    go :: Word# -> Word# -> Word#
    go m n = case minusWord# m n of
      0## -> m
      difference -> case int2Word# (negateInt# (ltWord# m n)) of
        borrow -> go (uncheckedShiftRL# (minusWord# (xor# difference borrow) borrow) (word2Int# (ctz# difference)))
                     (plusWord# n (and# difference borrow))

-- | Bitwise operations, as on two's complement numbers of endless width.
integerAnd, integerOr, integerXor :: Integer -> Integer -> Integer
integerAnd (IS a) (IS b) = IS (andI# a b)
integerAnd a (IS mask) | isTrue# (mask >=# 0#) = IS (andI# (integerToInt# a) mask)
integerAnd a b = bigAnd a b
integerOr (IS a) (IS b) = IS (orI# a b)
integerOr a b = bigOr a b
integerXor (IS a) (IS b) = IS (xorI# a b)
integerXor a b = bigXor a b

-- | Flips every bit.
integerComplement :: Integer -> Integer
integerComplement = integerSub (IS (negateInt# 1#))

-- | Multiplies, or divides rounding down, by two to a power that is not negative.
integerShiftL, integerShiftR :: Integer -> Int -> Integer
integerShiftL (IS n) (I# places)
  | isTrue# (ltWord# (int2Word# places) 64##)
  , shifted <- uncheckedIShiftL# n places
  , isTrue# (uncheckedIShiftRA# shifted places ==# n) = IS shifted
integerShiftL n (I# places) = if isTrue# (places <# 0#) then overflowError else bigShiftL n places
integerShiftR !n (I# places)
  | isTrue# (places <# 0#) = overflowError
  | IS small <- n = IS (iShiftRA# small places)
  | otherwise = bigShiftR n places

-- | Two to a power.
integerBit :: Int -> Integer
integerBit = integerShiftL (IS 1#)

-- | Whether the bit at a position is set.
integerTestBit :: Integer -> Int -> Bool
integerTestBit !n (I# position)
  | isTrue# (position <# 0#) = integerIsNegative n
  | otherwise = case n of
      IS small -> isTrue# (andI# (iShiftRA# small position) 1#)
      IP limbs -> isSet limbs
      IN limbs -> isSet limbs /= anyBelow limbs 0#
  where
    !(I# index) = I# (uncheckedIShiftRL# position 6#)
    !(W# mask) = W# (uncheckedShiftL# 1## (andI# position 63#))
    isSet :: ByteArray# -> Bool
    isSet limbs = isTrue# (index *# 8# <# sizeofByteArray# limbs) && hasAny limbs index mask
    -- Negation flips just the bits above the lowest that is set.
    anyBelow :: ByteArray# -> Int# -> Bool
    anyBelow limbs at
      | isTrue# (at ==# index) = hasAny limbs at (minusWord# mask 1##)
      | otherwise = hasAny limbs at (not# 0##) || anyBelow limbs (at +# 1#)
    hasAny :: ByteArray# -> Int# -> Word# -> Bool
    hasAny limbs at bits = isTrue# (neWord# (and# (indexWordArray# limbs at) bits) 0##)

-- | How many bits of the magnitude are set, with the number's sign.
integerPopCount :: Integer -> Int
integerPopCount (IS n)
  | isTrue# (n >=# 0#) = I# (word2Int# (popCnt# (int2Word# n)))
  | otherwise = I# (negateInt# (word2Int# (popCnt# (int2Word# (negateInt# n)))))
integerPopCount (IP limbs) = I# (bigPopCount# limbs)
integerPopCount (IN limbs) = I# (negateInt# (bigPopCount# limbs))

-- | The position of the highest bit of a positive number, and 0 for any other.
integerLog2 :: Integer -> Word
integerLog2 (IS n) | isTrue# (n ># 0#) = W# (minusWord# 63## (clz# (int2Word# n)))
integerLog2 (IP limbs) = case sizeofByteArray# limbs of
  size -> case indexWordArray# limbs (uncheckedIShiftRL# size 3# -# 1#) of
    top -> W# (minusWord# (int2Word# (size *# 8# -# 1#)) (clz# top))
integerLog2 _ = W# 0##
