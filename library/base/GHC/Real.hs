{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Division, ratios, and conversions between numbers.
--
-- Note [Hidden methods]
--
-- The methods whose names end in a hash give a type its own fast path for a function that the Report defines through
-- 'Integer' or 'Rational'. Their defaults are those definitions, and the Prelude does not export them.
module GHC.Real
  ( Real (..), Integral (..), Fractional (..), RealFrac (..), Ratio (..), Rational
  , fromIntegral, realToFrac, even, odd, (^), (^^), gcd, lcm, positivePower, showSigned
  , (%), numerator, denominator, reduce, ratioPrec, ratioPrec1, infinity, notANumber, binaryRational, decodeDouble
  , numericEnumFrom, numericEnumFromThen, numericEnumFromTo, numericEnumFromThenTo
  , integralEnumFrom, integralEnumFromThen, integralEnumFromTo, integralEnumFromThenTo
  , divZeroError, overflowError, underflowError, ratioZeroDenominatorError
  ) where

import GHC.Base
import GHC.Enum
import GHC.Err
import GHC.Integer
import GHC.List
import GHC.Num
import GHC.Show

infixr 8 ^, ^^
infixl 7 /, `quot`, `rem`, `div`, `mod`, %, :%

-- | A fraction in lowest terms, with a positive denominator.
data Ratio a = !a :% !a

-- | Exact fractions.
type Rational = Ratio Integer

-- | Numbers that have an exact value as a fraction.
class (Num a, Ord a) => Real a where
  toRational :: a -> Rational

  -- | Hands the value on as a finite 'Double' if that is cheap and exact. See Note [Hidden methods].
  withReal# :: a -> (Double# -> r) -> (Rational -> r) -> r
  withReal# a _ exact = exact (toRational a)
  {-# INLINE withReal# #-}

-- | Whole numbers.
class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer

  -- | Hands the value on as a word if it is one. See Note [Hidden methods].
  withIntegral# :: a -> (Word# -> r) -> (Integer -> r) -> r

  -- | See Note [Hidden methods].
  gcd# :: a -> a -> a

  quot a b = case quotRem a b of (q, _) -> q
  rem a b = case quotRem a b of (_, r) -> r
  div a b = case divMod a b of (q, _) -> q
  mod a b = case divMod a b of (_, r) -> r
  divMod a b = case quotRem a b of
    (q, r) -> if signum r == negate (signum b) then (q - 1, r + b) else (q, r)
  withIntegral# a _ unbounded = unbounded (toInteger a)
  {-# INLINE withIntegral# #-}
  gcd# a b = go (abs a) (abs b) where go m n = if n == 0 then m else go n (rem m n)
  {-# MINIMAL quotRem, toInteger #-}

-- | Numbers that can be divided.
class Num a => Fractional a where
  (/) :: a -> a -> a
  recip :: a -> a
  fromRational :: Rational -> a

  -- | Converts a finite 'Double'. See Note [Hidden methods].
  fromDouble# :: Double# -> a

  a / b = a * recip b
  recip a = 1 / a
  fromDouble# x = fromRational (binaryRational (decodeDouble (D# x)))
  {-# MINIMAL fromRational, (recip | (/)) #-}

-- | Fractions that can be rounded.
class (Real a, Fractional a) => RealFrac a where
  properFraction :: Integral b => a -> (b, a)
  truncate, round, ceiling, floor :: Integral b => a -> b
  truncate a = case properFraction a of (whole, _) -> whole
  round a = case properFraction a of
    (whole, part) ->
      let away = if part < 0 then whole - 1 else whole + 1
      in case compare (abs part) 0.5 of
        LT -> whole
        EQ -> if even whole then whole else away
        GT -> away
  ceiling a = case properFraction a of (whole, part) -> if part > 0 then whole + 1 else whole
  floor a = case properFraction a of (whole, part) -> if part < 0 then whole - 1 else whole
  {-# MINIMAL properFraction #-}

-- | Converts a whole number.
fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral a = withIntegral# a fromWord# fromInteger
{-# INLINE fromIntegral #-}

-- | Converts a number, as if through 'Rational'.
realToFrac :: (Real a, Fractional b) => a -> b
realToFrac a = withReal# a fromDouble# fromRational
{-# INLINE realToFrac #-}

-- | Whether two divides the number, and whether it does not.
even, odd :: Integral a => a -> Bool
even n = n `rem` 2 == 0
{-# INLINE even #-}
odd n = not (even n)
{-# INLINE odd #-}

-- | Raises to a power that is not negative.
(^) :: (Num a, Integral b) => a -> b -> a
base ^ power
  | power == 2 = base * base
  | power == 3 = base * base * base
  | otherwise = anyPower base power
{-# INLINE (^) #-}

anyPower :: (Num a, Integral b) => a -> b -> a
anyPower base power
  | power > 0 = positivePower (*) base power
  | power == 0 = 1
  | otherwise = errorWithoutStackTrace "Negative exponent"

-- | Combines a positive number of copies by repeated squaring. The order is GHC's, since it decides rounding.
positivePower :: Integral b => (a -> a -> a) -> a -> b -> a
positivePower times = start
  where
    start base power
      | even power = start (times base base) (power `quot` 2)
      | power == 1 = base
      | otherwise = go (times base base) (power `quot` 2) base
    go base power total
      | even power = go (times base base) (power `quot` 2) total
      | power == 1 = times base total
      | otherwise = go (times base base) (power `quot` 2) (times base total)
{-# INLINE positivePower #-}

-- | Raises to any whole power.
(^^) :: (Fractional a, Integral b) => a -> b -> a
base ^^ power = if power >= 0 then anyPower base power else recip (anyPower base (negate power))

-- | The greatest common divisor and the least common multiple.
gcd, lcm :: Integral a => a -> a -> a
gcd = gcd#
lcm a b
  | b == 0 || a == 0 = 0
  | otherwise = abs ((a `quot` gcd a b) * b)

-- | Shows a number that may be negative, given how to show one that is not.
showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned showMagnitude precedence a
  | a < 0 = showParen (precedence > 6) (showChar '-' . showMagnitude (negate a))
  | otherwise = showMagnitude a

-- * Ratios

-- | The fraction of two numbers.
(%) :: Integral a => a -> a -> Ratio a
a % b = reduce (a * signum b) (abs b)

-- | The two parts, in lowest terms.
numerator, denominator :: Ratio a -> a
numerator (a :% _) = a
denominator (_ :% b) = b

-- | Brings a fraction with a positive denominator to lowest terms.
reduce :: Integral a => a -> a -> Ratio a
reduce a b
  | b == 0 = ratioZeroDenominatorError
  | otherwise = case gcd a b of common -> (a `quot` common) :% (b `quot` common)

-- | The precedence of '%', and one above it.
ratioPrec, ratioPrec1 :: Int
ratioPrec = 7
ratioPrec1 = 8

-- | Improper ratios that 'fromRational' turns into the special floating-point values.
infinity, notANumber :: Rational
infinity = 1 :% 0
notANumber = 0 :% 0

-- | A significand of 53 bits and an exponent. Infinities and NaNs count as numbers beyond the range.
decodeDouble :: Double -> (Int, Int)
decodeDouble (D# x) = case word2Int# (castDoubleToWord64# x) of
  bits ->
    let signed n = I# (if isTrue# (bits <# 0#) then negateInt# n else n)
    in case (# andI# (uncheckedIShiftRL# bits 52#) 0x7ff#, andI# bits 0xfffffffffffff# #) of
      (# 0#, 0# #) -> (0, 0)
      (# 0#, fraction #) -> case word2Int# (clz# (int2Word# fraction)) -# 11# of
        places -> (signed (uncheckedIShiftL# fraction places), negate 1074 - I# places)
      (# biased, fraction #) -> (signed (orI# fraction 0x10000000000000#), I# biased - 1075)

-- | The exact value of a significand times a power of two.
binaryRational :: (Int, Int) -> Rational
binaryRational decoded = case decoded of
  (0, _) -> 0 :% 1
  (I# n, power) -> case word2Int# (ctz# (int2Word# n)) of
    zeros -> case (IS (uncheckedIShiftRA# n zeros), power + I# zeros) of
      (oddPart, scale)
        | scale >= 0 -> integerShiftL oddPart scale :% 1
        | otherwise -> oddPart :% integerBit (negate scale)

-- * Enumerations

-- | 'enumFrom' for fractions. Adding the count to the start keeps rounding errors from piling up.
numericEnumFrom :: Fractional a => a -> [a]
numericEnumFrom first = countedFrom (first +)
{-# INLINE numericEnumFrom #-}

-- | 'enumFromThen' for fractions.
numericEnumFromThen :: Fractional a => a -> a -> [a]
numericEnumFromThen first second = countedFrom (\count -> first + count * step) where step = second - first
{-# INLINE numericEnumFromThen #-}

countedFrom :: Num a => (a -> a) -> [a]
countedFrom element = build (\cons _ ->
  let go count = case element count of !a -> cons a (go (count + 1)) in go 0)
{-# INLINE countedFrom #-}

-- | 'enumFromTo' for fractions, which goes up to half a step past the limit.
numericEnumFromTo :: (Ord a, Fractional a) => a -> a -> [a]
numericEnumFromTo first limit = case limit + 1 / 2 of !end -> takeWhile (<= end) (numericEnumFrom first)
{-# INLINE numericEnumFromTo #-}

-- | 'enumFromThenTo' for fractions, which goes up to half a step past the limit.
numericEnumFromThenTo :: (Ord a, Fractional a) => a -> a -> a -> [a]
numericEnumFromThenTo first second limit = takeWhile within (numericEnumFromThen first second)
  where
    end = limit + (second - first) / 2
    within a = if second >= first then a <= end else a >= end
{-# INLINE numericEnumFromThenTo #-}

-- | 'enumFrom' through 'Integer'.
integralEnumFrom :: (Integral a, Bounded a) => a -> [a]
integralEnumFrom a = integralEnumFromTo a maxBound
{-# INLINE integralEnumFrom #-}

-- | 'enumFromThen' through 'Integer'.
integralEnumFromThen :: (Integral a, Bounded a) => a -> a -> [a]
integralEnumFromThen a b = integralEnumFromThenTo a b (if b >= a then maxBound else minBound)
{-# INLINE integralEnumFromThen #-}

-- | 'enumFromTo' through 'Integer'.
integralEnumFromTo :: Integral a => a -> a -> [a]
integralEnumFromTo a limit = map fromInteger (enumFromTo (toInteger a) (toInteger limit))
{-# INLINE integralEnumFromTo #-}

-- | 'enumFromThenTo' through 'Integer'.
integralEnumFromThenTo :: Integral a => a -> a -> a -> [a]
integralEnumFromThenTo a b limit = map fromInteger (enumFromThenTo (toInteger a) (toInteger b) (toInteger limit))
{-# INLINE integralEnumFromThenTo #-}

-- * Instances

instance Real Int where
  toRational n = toInteger n :% 1

-- | Keeps from a division the two divisors on which the machine can trap. The vector code of kernels looks for these
-- two comparisons, so they are not merged into one.
guarded :: Int -> r -> r -> r
guarded divisor negated divided
  | divisor == 0 = divZeroError
  | divisor == negate 1 = negated
  | otherwise = divided
{-# INLINE guarded #-}

checkedNegate :: Int -> Int
checkedNegate n = if n == minBound then overflowError else negate n
{-# INLINE checkedNegate #-}

instance Integral Int where
  quot !a b = guarded b (checkedNegate a) (quotInt a b)
  {-# INLINE quot #-}
  rem !a b = guarded b 0 (remInt a b)
  {-# INLINE rem #-}
  div !a b = guarded b (checkedNegate a) (divInt a b)
  {-# INLINE div #-}
  mod !a b = guarded b 0 (modInt a b)
  {-# INLINE mod #-}
  quotRem !a b = guarded b (checkedNegate a, 0) (quotRemInt a b)
  {-# INLINE quotRem #-}
  divMod !a b = guarded b (checkedNegate a, 0) (divModInt a b)
  {-# INLINE divMod #-}
  toInteger (I# n) = IS n
  gcd# a b = case (# abs a, abs b #) of (# I# m, I# n #) -> I# (word2Int# (gcdWord# (int2Word# m) (int2Word# n)))

instance Real Word where
  toRational n = toInteger n :% 1

instance Integral Word where
  quot (W# a) divisor@(W# b) = if divisor == 0 then divZeroError else W# (quotWord# a b)
  {-# INLINE quot #-}
  rem (W# a) divisor@(W# b) = if divisor == 0 then divZeroError else W# (remWord# a b)
  {-# INLINE rem #-}
  div = quot
  mod = rem
  quotRem a b = case quot a b of !q -> case a - q * b of !r -> (q, r)
  {-# INLINE quotRem #-}
  divMod = quotRem
  toInteger (W# n) = integerFromWord# n
  withIntegral# (W# n) word _ = word n
  gcd# (W# a) (W# b) = W# (gcdWord# a b)

instance Real Integer where
  toRational n = n :% 1

instance Integral Integer where
  quot = integerQuot
  rem = integerRem
  div = integerDiv
  mod = integerMod
  quotRem a b = case integerQuotRem# a b of (# !q, !r #) -> (q, r)
  {-# INLINE quotRem #-}
  divMod a b = case integerDivMod# a b of (# !q, !r #) -> (q, r)
  {-# INLINE divMod #-}
  toInteger n = n
  gcd# = integerGcd

instance Eq a => Eq (Ratio a) where
  (a :% b) == (c :% d) = a == c && b == d

instance Integral a => Ord (Ratio a) where
  compare (a :% b) (c :% d) = compare (a * d) (c * b)
  (a :% b) <= (c :% d) = a * d <= c * b
  (a :% b) < (c :% d) = a * d < c * b

-- | A sum or difference. Here and in products, common factors go first, so that each 'gcd' is of small numbers.
combineRatios :: Integral a => (a -> a -> a) -> Ratio a -> Ratio a -> Ratio a
combineRatios combine (a :% b) (c :% d)
  | b == 0 || d == 0 = ratioZeroDenominatorError
  | common == 1 = combine (a * d) (c * b) :% (b * d)
  | otherwise = (total `quot` left) :% (b' * (d `quot` left))
  where
    common = gcd b d
    b' = b `quot` common
    total = combine (a * (d `quot` common)) (c * b')
    left = gcd total common

instance Integral a => Num (Ratio a) where
  (+) = combineRatios (+)
  (-) = combineRatios (-)
  (a :% b) * (c :% d)
    | b == 0 || d == 0 = ratioZeroDenominatorError
    | otherwise = ((a `quot` ad) * (c `quot` cb)) :% ((b `quot` cb) * (d `quot` ad))
    where
      ad = gcd a d
      cb = gcd c b
  negate (a :% b) = negate a :% b
  abs (a :% b) = abs a :% b
  signum (a :% _) = signum a :% 1
  fromInteger n = fromInteger n :% 1

instance Integral a => Fractional (Ratio a) where
  a / b = a * recip b
  recip (a :% b)
    | a == 0 = ratioZeroDenominatorError
    | a < 0 = negate b :% negate a
    | otherwise = b :% a
  fromRational (a :% b) = fromInteger a % fromInteger b

instance Integral a => Real (Ratio a) where
  toRational (a :% b) = toInteger a :% toInteger b

instance Integral a => RealFrac (Ratio a) where
  properFraction (a :% b) = (fromIntegral whole, part :% b) where (whole, part) = quotRem a b

instance Show a => Show (Ratio a) where
  showsPrec precedence (a :% b) =
    showParen (precedence > ratioPrec) (showsPrec ratioPrec1 a . showString " % " . showsPrec ratioPrec1 b)

instance Integral a => Enum (Ratio a) where
  succ a = a + 1
  pred a = a - 1
  toEnum = fromIntegral
  fromEnum = fromInteger . truncate
  enumFrom = numericEnumFrom
  enumFromThen = numericEnumFromThen
  enumFromTo = numericEnumFromTo
  enumFromThenTo = numericEnumFromThenTo
