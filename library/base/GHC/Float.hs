{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Floating-point numbers.
module GHC.Float
  ( Floating (..), RealFloat (..), Double (..), Float (..)
  , FFFormat (..), formatRealFloat, formatRealFloatAlt, showFloat, showSignedFloat, floatToDigits, roundTo, fromRat
  , rationalToDouble, rationalToFloat, double2Float, float2Double, int2Double, int2Float, double2Int, float2Int
  , word2Double, word2Float, double2Word, float2Word
  , castDoubleToWord64, castWord64ToDouble, castFloatToWord32, castWord32ToFloat
  ) where

import Data.Maybe
import GHC.Base
import GHC.Enum
import GHC.Integer
import GHC.Integer.Big
import GHC.List
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show
import GHC.Word
import Text.ParserCombinators.ReadPrec (ReadPrec, pfail)
import Text.Read.Lex (Lexeme (..), numberToRangedRational)

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use logBase" -}
{- HLINT ignore "Use sqrt" -}
{- HLINT ignore "Use tan" -}

infixr 8 **

-- | Numbers with the elementary functions.
class Fractional a => Floating a where
  pi :: a
  exp, log, sqrt :: a -> a
  (**), logBase :: a -> a -> a
  sin, cos, tan, asin, acos, atan :: a -> a
  sinh, cosh, tanh, asinh, acosh, atanh :: a -> a
  log1p, expm1, log1pexp, log1mexp :: a -> a
  a ** b = exp (log a * b)
  logBase a b = log b / log a
  sqrt a = a ** 0.5
  tan a = sin a / cos a
  tanh a = sinh a / cosh a
  log1p a = log (1 + a)
  expm1 a = exp a - 1
  log1pexp a = log1p (exp a)
  log1mexp a = log1p (negate (exp a))

-- | Numbers that are held as a significand and an exponent.
class (RealFrac a, Floating a) => RealFloat a where
  floatRadix :: a -> Integer
  floatDigits :: a -> Int
  floatRange :: a -> (Int, Int)
  decodeFloat :: a -> (Integer, Int)
  encodeFloat :: Integer -> Int -> a
  exponent :: a -> Int
  significand :: a -> a
  scaleFloat :: Int -> a -> a
  isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE :: a -> Bool
  atan2 :: a -> a -> a
  exponent a = case decodeFloat a of (digits, power) -> if digits == 0 then 0 else power + floatDigits a
  significand a = case decodeFloat a of (digits, _) -> encodeFloat digits (negate (floatDigits a))
  scaleFloat places a
    | places == 0 || a == 0 || isNaN a || isInfinite a = a
    | otherwise = encodeFloat digits (power + max (negate reach) (min reach places))
    where
      (digits, power) = decodeFloat a
      reach = case floatRange a of (low, high) -> high - low + 4 * floatDigits a
  atan2 y x
    | x > 0 = atan (y / x)
    | x == 0 && y > 0 = pi / 2
    | x < 0 && y > 0 = pi + atan (y / x)
    | x <= 0 && y < 0 || (x < 0 || isNegativeZero x) && isNegativeZero y = negate (atan2 (negate y) x)
    | y == 0 && (x < 0 || isNegativeZero x) = pi
    | x == 0 && y == 0 = y
    | otherwise = x + y

type Output = MutableByteArray# RealWorld

foreign import ccall unsafe "scalbln" scaleDouble# :: Double# -> Int# -> Double#
foreign import ccall unsafe "scalblnf" scaleFloat# :: Float# -> Int# -> Float#
foreign import ccall unsafe "idler_integer_to_double" hostEncode :: ByteArray# -> Int# -> Int# -> Double#
foreign import ccall unsafe "idler_ratio_to_double"
  hostRatio :: ByteArray# -> Int# -> ByteArray# -> Int# -> Int# -> Int# -> Double#
foreign import ccall unsafe "idler_show_double" hostShowDouble :: Double# -> Output -> IO Int
foreign import ccall unsafe "idler_show_float" hostShowFloat :: Float# -> Output -> IO Int
foreign import ccall unsafe "idler_float_digits"
  hostDigits :: Output -> ByteArray# -> Int# -> Int -> Int -> Int -> Int -> Int -> IO Int

-- * Conversions

-- | Changes the precision, keeping infinities, NaNs and the sign of a zero.
double2Float :: Double -> Float
double2Float (D# a) = F# (double2Float# a)

-- | The inverse of 'double2Float'.
float2Double :: Float -> Double
float2Double (F# a) = D# (float2Double# a)

-- | The nearest 'Double'.
int2Double :: Int -> Double
int2Double (I# a) = D# (int2Double# a)

-- | The nearest 'Float'.
int2Float :: Int -> Float
int2Float (I# a) = F# (int2Float# a)

-- | The nearest 'Double'.
word2Double :: Word -> Double
word2Double (W# a) = D# (word2Double# a)

-- | The nearest 'Float'.
word2Float :: Word -> Float
word2Float (W# a) = F# (word2Float# a)

-- | Truncates a number that is in range.
double2Int :: Double -> Int
double2Int (D# a) = I# (double2Int# a)

-- | Truncates a number that is in range.
float2Int :: Float -> Int
float2Int (F# a) = I# (float2Int# a)

-- | Truncates a number that is in range.
double2Word :: Double -> Word
double2Word (D# a) = W# (double2Word# a)

-- | Truncates a number that is in range.
float2Word :: Float -> Word
float2Word (F# a) = W# (float2Word# a)

-- | The bits of a number.
castDoubleToWord64 :: Double -> Word64
castDoubleToWord64 (D# a) = W64# (castDoubleToWord64# a)

-- | The number with these bits.
castWord64ToDouble :: Word64 -> Double
castWord64ToDouble (W64# a) = D# (castWord64ToDouble# a)

-- | The bits of a number.
castFloatToWord32 :: Float -> Word32
castFloatToWord32 (F# a) = W32# (castFloatToWord32# a)

-- | The number with these bits.
castWord32ToFloat :: Word32 -> Float
castWord32ToFloat (W32# a) = F# (castWord32ToFloat# a)

-- | Whether a significand of that many bits holds the number.
isExact :: Int# -> Int# -> Bool
isExact bits n = isTrue# (uncheckedIShiftRL# (n +# uncheckedIShiftL# 1# bits) (bits +# 1#) ==# 0#)
{-# INLINE isExact #-}

-- | The nearest number to a fraction, given the bits of a significand and the exponent of the least number.
nearest :: Int# -> Int -> Integer -> Integer -> Double
nearest precision (I# least) a b = case limbsOf a of
  (# as, m #) -> case limbsOf b of (# bs, n #) -> D# (hostRatio as m bs n precision least)
{-# NOINLINE nearest #-}

-- | The nearest 'Double' to a numerator over a denominator.
rationalToDouble :: Integer -> Integer -> Double
rationalToDouble = nearest 53# (-1074)

-- | The nearest 'Float' to a numerator over a denominator.
rationalToFloat :: Integer -> Integer -> Float
rationalToFloat a b = double2Float (nearest 24# (-149) a b)

-- | The nearest number to a fraction, in any radix.
fromRat :: RealFloat a => Rational -> a
fromRat value@(a :% b)
  | b == 0 = fromInteger (signum a) / 0
  | a == 0 = encodeFloat 0 0
  | a < 0 = negate (fromRat (negate value))
  | otherwise = result
  where
    result = encodeFloat (round (scaled power)) power
    radix = floatRadix result
    scaled places = value / (radix :% 1) ^^ places
    power = search least (max least (fromIntegral (integerLog2 a) + 1))
    least = case floatRange result of (low, _) -> low - floatDigits result
    search low high
      | low == high = low
      | scaled middle < (radix ^ floatDigits result) :% 1 = search low middle
      | otherwise = search (middle + 1) high
      where middle = (low + high) `div` 2

-- | A number times a power of two. As in GHC, one beyond 'Int' loses its low bits with no rounding.
encodeDouble :: Integer -> Int -> Double
encodeDouble (IS n) (I# power) = D# (scaleDouble# (int2Double# n) power)
encodeDouble n (I# power) = case limbsOf n of (# limbs, count #) -> D# (hostEncode limbs count power)
{-# NOINLINE encodeDouble #-}

-- | A significand of 24 bits and an exponent, like 'decodeDouble'.
decodeSingle :: Float -> (Int, Int)
decodeSingle a = case decodeDouble (float2Double a) of
  (0, _) -> (0, 0)
  (digits, power) -> (digits `quot` 0x20000000, min (power + 29) 105)

-- | A number as an 'Integer', given its rounded value. Beyond the range of 'Int' every number is whole.
wholeValue :: RealFloat a => a -> Double# -> Integer
wholeValue a rounded
  | isTrue# (fabsDouble# rounded <## 9223372036854775808.0##) = IS (double2Int# rounded)
  | otherwise = hugeValue a
{-# INLINE wholeValue #-}

hugeValue :: RealFloat a => a -> Integer
hugeValue a = case decodeFloat a of (digits, power) -> integerShiftL digits power
{-# NOINLINE hugeValue #-}

carefulLog1pexp, carefulLog1mexp :: (Ord a, Floating a) => a -> a
carefulLog1pexp a
  | a <= 18 = log1p (exp a)
  | a <= 100 = a + exp (negate a)
  | otherwise = a
carefulLog1mexp a
  | a > negate (log 2) = log (negate (expm1 a))
  | otherwise = log1p (negate (exp a))

-- * Digits

-- | The fewest digits in a base that identify a number that is not negative, and the place of the point before them.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base a
  | a == 0 = ([0], 0)
  | otherwise = case (decodeFloat a, floatRange a) of
      ((digits, power), (low, _)) -> shortestDigits (fromInteger base) radix precision (low - precision) digits power
  where
    radix = fromInteger (floatRadix a)
    precision = floatDigits a

-- | The host writes the exponent and then the digits, a word each.
shortestDigits :: Int -> Int -> Int -> Int -> Integer -> Int -> ([Int], Int)
shortestDigits base radix precision least digits power
  | base < 2 = errorWithoutStackTrace "Numeric.floatToDigits: base less than 2"
  | otherwise = case limbsOf digits of
      (# limbs, count #) -> case 8 * (precision * (fromIntegral (integerLog2 (toInteger radix)) + 1) + 4) of
        I# room -> case newByteArray# room realWorld# of
          (# s0, output #) -> case unIO (hostDigits output limbs count power radix precision least base) s0 of
            (# s1, written #) -> case unsafeFreezeByteArray# output s1 of
              (# _, results #) ->
                let at (I# index) = I# (indexIntArray# results index) in (map at (enumFromTo 1 written), at 0)

-- | Rounds digits to that many, with ties to even. A carry of 1 out of the first is both flagged and prepended.
roundTo :: Int -> Int -> [Int] -> (Int, [Int])
roundTo base wanted digits = case go wanted True digits of
    (0, kept) -> (0, kept)
    (_, kept) -> (1, 1 : kept)
  where
    half = base `quot` 2
    go :: Int -> Bool -> [Int] -> (Int, [Int])
    go left _ [] = (0, replicate left 0)
    go 0 afterEven (d : ds) = (if d < half || d == half && afterEven && all (== 0) ds then 0 else 1, [])
    go left _ (d : ds) = case go (left - 1) (even d) ds of
      (carry, kept) -> if d + carry == base then (1, 0 : kept) else (0, d + carry : kept)

-- | Scientific notation, plain notation, or whichever suits the number.
data FFFormat = FFExponent | FFFixed | FFGeneric

-- | A number with that many digits after the point, or with as many as identify it.
formatRealFloat :: RealFloat a => FFFormat -> Maybe Int -> a -> String
formatRealFloat format places = formatRealFloatAlt format places False

-- | 'formatRealFloat' that can keep a point with no digits after it.
formatRealFloatAlt :: RealFloat a => FFFormat -> Maybe Int -> Bool -> a -> String
formatRealFloatAlt format places keepPoint a
  | isNaN a = "NaN"
  | isInfinite a = if a < 0 then "-Infinity" else "Infinity"
  | otherwise = (if a < 0 || isNegativeZero a then showChar '-' else id) $ case floatToDigits 10 (abs a) of
      (digits, point) -> case format of
        FFFixed -> plain places keepPoint digits point
        FFGeneric | point >= 0 && point <= 7 -> plain places keepPoint digits point
        _ -> scientific places digits point

digitText :: [Int] -> ShowS
digitText digits rest = foldr (\digit later -> unsafeChr (ord '0' + digit) : later) rest digits
{-# NOINLINE digitText #-}

scientific :: Maybe Int -> [Int] -> Int -> String
scientific places digits point = case places of
    Nothing -> layout (case digits of { [only] -> [only, 0]; _ -> digits }) power
    Just wanted -> case roundTo 10 (max wanted 0 + 1) digits of
      (0, kept) -> layout kept power
      (_, kept) -> layout (init kept) (power + 1)
  where
    power = if digits == [0] then 0 else point - 1
    layout shown tens = case splitAt 1 shown of
      (whole, fraction) -> digitText whole (withPoint False fraction ('e' : show tens))

plain :: Maybe Int -> Bool -> [Int] -> Int -> String
plain places keepPoint digits point = case places of
    Nothing -> case roundTo 10 (max wholeCount (length padded)) padded of
      (_, kept) -> case splitAt wholeCount kept of (whole, fraction) -> layout whole (orZero fraction)
    Just wanted -> case roundTo 10 (wholeCount + max wanted 0) padded of
      (carry, kept) -> case splitAt (wholeCount + carry) kept of (whole, fraction) -> layout whole fraction
  where
    wholeCount = max point 0
    padded = replicate (negate point) 0 ++ digits
    orZero shown = if null shown then [0] else shown
    layout whole fraction = digitText (orZero whole) (withPoint keepPoint fraction "")

withPoint :: Bool -> [Int] -> ShowS
withPoint keepPoint fraction rest = if null fraction && not keepPoint then rest else '.' : digitText fraction rest

-- | Shows a number as 'show' does a 'Double'.
showFloat :: RealFloat a => a -> ShowS
showFloat a = showString (formatRealFloat FFGeneric Nothing a)

-- | 'showSigned' that knows of negative zero.
showSignedFloat :: RealFloat a => (a -> ShowS) -> Int -> a -> ShowS
showSignedFloat showMagnitude precedence a
  | a < 0 || isNegativeZero a = showParen (precedence > 6) (showChar '-' . showMagnitude (negate a))
  | otherwise = showMagnitude a

floatValue :: forall a. RealFloat a => Lexeme -> ReadPrec a
floatValue (Ident "NaN") = return (0 / 0)
floatValue (Ident "Infinity") = return (1 / 0)
floatValue (Number number) = return (maybe (1 / 0) fromRational (numberToRangedRational (floatRange (0 :: a)) number))
floatValue _ = pfail

-- * Instances

instance Num Double where
  D# a + D# b = D# (a +## b)
  D# a - D# b = D# (a -## b)
  D# a * D# b = D# (a *## b)
  negate (D# a) = D# (negateDouble# a)
  abs (D# a) = D# (fabsDouble# a)
  signum a
    | a > 0 = 1
    | a < 0 = negate 1
    | otherwise = a
  fromInteger (IS n) = D# (int2Double# n)
  fromInteger n = encodeDouble n 0
  {-# INLINE fromInteger #-}
  -- As 'encodeDouble' would, this drops the low bits of a word beyond 'Int'.
  fromWord# word = D# (word2Double# (and# word (not# (uncheckedShiftRL# word 63# `timesWord#` 0x7ff##))))

instance Real Double where
  toRational = binaryRational . decodeDouble
  -- Adding zero drops the sign of a zero, as a 'Rational' would.
  withReal# a@(D# x) finite exact = if a - a == 0 then finite (x +## 0.0##) else exact (toRational a)
  {-# INLINE withReal# #-}

instance Fractional Double where
  D# a / D# b = D# (a /## b)
  fromRational (IS a :% IS b) | isExact 53# a && isExact 53# b = D# (int2Double# a /## int2Double# b)
  fromRational (a :% b) = rationalToDouble a b
  {-# INLINE fromRational #-}
  fromDouble# x = D# x

instance RealFrac Double where
  properFraction a@(D# x) = case truncateDouble# x of
    whole -> (truncate a, if a - a == 0 then D# (x -## whole) else 0)
  {-# INLINE properFraction #-}
  truncate a@(D# x) = fromInteger (wholeValue a x)
  {-# INLINE truncate #-}
  round a@(D# x) = fromInteger (wholeValue a (roundDouble# x))
  {-# INLINE round #-}
  ceiling a@(D# x) = fromInteger (wholeValue a (ceilingDouble# x))
  {-# INLINE ceiling #-}
  floor a@(D# x) = fromInteger (wholeValue a (floorDouble# x))
  {-# INLINE floor #-}

instance Floating Double where
  pi = D# 3.141592653589793238##
  D# a ** D# b = D# (powerDouble# a b)
  exp (D# a) = D# (expDouble# a)
  log (D# a) = D# (logDouble# a)
  sqrt (D# a) = D# (sqrtDouble# a)
  sin (D# a) = D# (sinDouble# a)
  cos (D# a) = D# (cosDouble# a)
  tan (D# a) = D# (tanDouble# a)
  asin (D# a) = D# (asinDouble# a)
  acos (D# a) = D# (acosDouble# a)
  atan (D# a) = D# (atanDouble# a)
  sinh (D# a) = D# (sinhDouble# a)
  cosh (D# a) = D# (coshDouble# a)
  tanh (D# a) = D# (tanhDouble# a)
  asinh (D# a) = D# (asinhDouble# a)
  acosh (D# a) = D# (acoshDouble# a)
  atanh (D# a) = D# (atanhDouble# a)
  log1p (D# a) = D# (log1pDouble# a)
  expm1 (D# a) = D# (expm1Double# a)
  log1pexp = carefulLog1pexp
  log1mexp = carefulLog1mexp

instance RealFloat Double where
  floatRadix _ = 2
  floatDigits _ = 53
  floatRange _ = (-1021, 1024)
  decodeFloat a = case decodeDouble a of (digits, power) -> (toInteger digits, power)
  encodeFloat digits power = encodeDouble digits power
  scaleFloat (I# power) (D# a) = D# (scaleDouble# a power)
  isNaN a = a /= a
  isInfinite a = abs a == 1 / 0
  isDenormalized a = a /= 0 && abs a < D# 2.2250738585072014e-308##
  isNegativeZero (D# a) = isTrue# (castDoubleToWord64# a `eqWord#` 0x8000000000000000##)
  isIEEE _ = True

instance Enum Double where
  succ a = a + 1
  pred a = a - 1
  toEnum = fromIntegral
  fromEnum = truncate
  enumFrom = numericEnumFrom
  enumFromThen = numericEnumFromThen
  enumFromTo = numericEnumFromTo
  enumFromThenTo = numericEnumFromThenTo

instance Show Double where
  showsPrec precedence a@(D# x) =
    showParen (precedence > 6 && (a < 0 || isNegativeZero a)) (hostText 32# (hostShowDouble x))

instance Num Float where
  F# a + F# b = F# (a `plusFloat#` b)
  F# a - F# b = F# (a `minusFloat#` b)
  F# a * F# b = F# (a `timesFloat#` b)
  negate (F# a) = F# (negateFloat# a)
  abs (F# a) = F# (fabsFloat# a)
  signum a
    | a > 0 = 1
    | a < 0 = negate 1
    | otherwise = a
  fromInteger n = double2Float (fromInteger n)
  {-# INLINE fromInteger #-}
  fromWord# word = double2Float (fromWord# word)

instance Real Float where
  toRational = binaryRational . decodeSingle
  -- Adding zero drops the sign of a zero, as a 'Rational' would.
  withReal# a@(F# x) finite exact = if a - a == 0 then finite (float2Double# x +## 0.0##) else exact (toRational a)
  {-# INLINE withReal# #-}

instance Fractional Float where
  F# a / F# b = F# (a `divideFloat#` b)
  fromRational (IS a :% IS b) | isExact 24# a && isExact 24# b = F# (int2Float# a `divideFloat#` int2Float# b)
  fromRational (a :% b) = rationalToFloat a b
  {-# INLINE fromRational #-}
  fromDouble# x = F# (double2Float# x)

instance RealFrac Float where
  properFraction a@(F# x) = case truncateDouble# (float2Double# x) of
    whole -> (truncate a, if a - a == 0 then F# (x `minusFloat#` double2Float# whole) else 0)
  {-# INLINE properFraction #-}
  truncate a@(F# x) = fromInteger (wholeValue a (float2Double# x))
  {-# INLINE truncate #-}
  round a@(F# x) = fromInteger (wholeValue a (roundDouble# (float2Double# x)))
  {-# INLINE round #-}
  ceiling a@(F# x) = fromInteger (wholeValue a (ceilingDouble# (float2Double# x)))
  {-# INLINE ceiling #-}
  floor a@(F# x) = fromInteger (wholeValue a (floorDouble# (float2Double# x)))
  {-# INLINE floor #-}

instance Floating Float where
  pi = F# 3.141592653589793238#
  F# a ** F# b = F# (powerFloat# a b)
  exp (F# a) = F# (expFloat# a)
  log (F# a) = F# (logFloat# a)
  sqrt (F# a) = F# (sqrtFloat# a)
  sin (F# a) = F# (sinFloat# a)
  cos (F# a) = F# (cosFloat# a)
  tan (F# a) = F# (tanFloat# a)
  asin (F# a) = F# (asinFloat# a)
  acos (F# a) = F# (acosFloat# a)
  atan (F# a) = F# (atanFloat# a)
  sinh (F# a) = F# (sinhFloat# a)
  cosh (F# a) = F# (coshFloat# a)
  tanh (F# a) = F# (tanhFloat# a)
  asinh (F# a) = F# (asinhFloat# a)
  acosh (F# a) = F# (acoshFloat# a)
  atanh (F# a) = F# (atanhFloat# a)
  log1p (F# a) = F# (log1pFloat# a)
  expm1 (F# a) = F# (expm1Float# a)
  log1pexp = carefulLog1pexp
  log1mexp = carefulLog1mexp

instance RealFloat Float where
  floatRadix _ = 2
  floatDigits _ = 24
  floatRange _ = (-125, 128)
  decodeFloat a = case decodeSingle a of (digits, power) -> (toInteger digits, power)
  encodeFloat digits power = double2Float (encodeDouble digits power)
  scaleFloat (I# power) (F# a) = F# (scaleFloat# a power)
  isNaN a = a /= a
  isInfinite a = abs a == 1 / 0
  isDenormalized a = a /= 0 && abs a < F# 1.17549435e-38#
  isNegativeZero (F# a) = isTrue# (castFloatToWord32# a `eqWord#` 0x80000000##)
  isIEEE _ = True

instance Enum Float where
  succ a = a + 1
  pred a = a - 1
  toEnum = fromIntegral
  fromEnum = truncate
  enumFrom = numericEnumFrom
  enumFromThen = numericEnumFromThen
  enumFromTo = numericEnumFromTo
  enumFromThenTo = numericEnumFromThenTo

instance Show Float where
  showsPrec precedence a@(F# x) =
    showParen (precedence > 6 && (a < 0 || isNegativeZero a)) (hostText 32# (hostShowFloat x))

instance Read Float where
  readPrec = readNumber floatValue
  readListPrec = readListPrecDefault

instance Read Double where
  readPrec = readNumber floatValue
  readListPrec = readListPrecDefault
