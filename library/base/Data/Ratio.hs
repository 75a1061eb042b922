{-# LANGUAGE NoImplicitPrelude #-}

-- | Exact fractions.
module Data.Ratio (Ratio, Rational, (%), numerator, denominator, approxRational) where

import GHC.Base
import GHC.Num
import GHC.Real

-- | The simplest fraction within the given distance of a number.
approxRational :: RealFrac a => a -> a -> Rational
approxRational value tolerance
  | low == high = low
  | low > 0 = simplest low high
  | high < 0 = negate (simplest (negate high) (negate low))
  | otherwise = 0
  where
    low = toRational value - abs (toRational tolerance)
    high = toRational value + abs (toRational tolerance)
    simplest :: Rational -> Rational -> Rational
    simplest from to
      | whole == from = whole
      | whole + 1 <= to = whole + 1
      | otherwise = whole + recip (simplest (recip (to - whole)) (recip (from - whole)))
      where whole = fromInteger (floor from)
