-- | Fixed-point numbers, and division with remainder for any real type.
module Data.Fixed
  ( div', mod', divMod', Fixed (..), HasResolution (..), showFixed
  , E0, Uni, E1, Deci, E2, Centi, E3, Milli, E6, Micro, E9, Nano, E12, Pico
  ) where

import Data.List (dropWhileEnd)
import Data.Ratio ((%))
import GHC.Read (Read (..), readListPrecDefault, readNumber)
import GHC.TypeLits (KnownNat, Nat, natVal)
import Text.Read (Lexeme (..), pfail)
import Text.Read.Lex (numberToFixed)

-- | The quotient, rounded down.
div' :: (Real a, Integral b) => a -> a -> b
div' n d = floor (toRational n / toRational d)

-- | The remainder of 'div''.
mod' :: Real a => a -> a -> a
mod' n d = n - fromInteger (div' n d) * d

-- | 'div'' and 'mod''.
divMod' :: (Real a, Integral b) => a -> a -> (b, a)
divMod' n d = let quotient = div' n d in (quotient, n - fromIntegral quotient * d)

-- | A whole number of steps, whose size the parameter gives.
newtype Fixed a = MkFixed Integer
  deriving (Eq, Ord, Enum)

-- | How many steps make one.
class HasResolution a where
  resolution :: p a -> Integer

instance {-# OVERLAPPABLE #-} KnownNat n => HasResolution (n :: Nat) where
  resolution = natVal

withResolution :: HasResolution a => (Integer -> Integer) -> Fixed a
withResolution steps = let result = MkFixed (steps (resolution result)) in result

instance HasResolution a => Num (Fixed a) where
  MkFixed a + MkFixed b = MkFixed (a + b)
  MkFixed a - MkFixed b = MkFixed (a - b)
  MkFixed a * MkFixed b = withResolution (a * b `div`)
  negate (MkFixed a) = MkFixed (negate a)
  abs (MkFixed a) = MkFixed (abs a)
  signum (MkFixed a) = fromInteger (signum a)
  fromInteger n = withResolution (n *)

instance HasResolution a => Real (Fixed a) where
  toRational x@(MkFixed a) = a % resolution x

instance HasResolution a => Fractional (Fixed a) where
  MkFixed a / MkFixed b = withResolution (\one -> a * one `div` b)
  fromRational r = withResolution (\one -> floor (r * fromInteger one))

instance HasResolution a => RealFrac (Fixed a) where
  properFraction x = let whole = truncate (toRational x) in (whole, x - fromIntegral whole)

instance HasResolution a => Show (Fixed a) where
  showsPrec precedence x = showParen (precedence > 6 && x < 0) (showString (showFixed False x))

instance HasResolution a => Read (Fixed a) where
  readPrec = readNumber value
    where
      places = decimalPlaces (0 :: Fixed a)
      value (Number number)
        | Just (whole, part) <- numberToFixed (toInteger places) number =
            pure (fromInteger whole + fromRational (part % 10 ^ places))
      value _ = pfail
  readListPrec = readListPrecDefault

-- | How many digits after the point tell all steps apart.
decimalPlaces :: HasResolution a => Fixed a -> Int
decimalPlaces x = length (takeWhile (< resolution x) (iterate (* 10) 1))

-- | In decimal, without trailing zeros if the first argument is true.
showFixed :: HasResolution a => Bool -> Fixed a -> String
showFixed trim x@(MkFixed steps)
  | steps < 0 = '-' : showFixed trim (negate x)
  | otherwise = show whole ++ ['.' | not (null decimals)] ++ decimals
  where
    one = resolution x
    (whole, part) = steps `divMod` one
    places = max 1 (decimalPlaces x)
    padded = drop 1 (show (10 ^ places + (part * 10 ^ places + one - 1) `div` one))
    decimals = if trim then dropWhileEnd (== '0') padded else padded

-- | A resolution of 0 decimal places.
data E0

instance HasResolution E0 where resolution _ = 1

-- | Numbers with 0 decimal places.
type Uni = Fixed E0

-- | A resolution of 1 decimal place.
data E1

instance HasResolution E1 where resolution _ = 10

-- | Numbers with 1 decimal place.
type Deci = Fixed E1

-- | A resolution of 2 decimal places.
data E2

instance HasResolution E2 where resolution _ = 100

-- | Numbers with 2 decimal places.
type Centi = Fixed E2

-- | A resolution of 3 decimal places.
data E3

instance HasResolution E3 where resolution _ = 1000

-- | Numbers with 3 decimal places.
type Milli = Fixed E3

-- | A resolution of 6 decimal places.
data E6

instance HasResolution E6 where resolution _ = 1000000

-- | Numbers with 6 decimal places.
type Micro = Fixed E6

-- | A resolution of 9 decimal places.
data E9

instance HasResolution E9 where resolution _ = 1000000000

-- | Numbers with 9 decimal places.
type Nano = Fixed E9

-- | A resolution of 12 decimal places.
data E12

instance HasResolution E12 where resolution _ = 1000000000000

-- | Numbers with 12 decimal places.
type Pico = Fixed E12
