{-# LANGUAGE MagicHash #-}

-- | The constructors of 'Integer', and its logarithms, which are rounded down.
module GHC.Num.Integer (Integer (..), integerLog2, integerLog2#, integerLogBase, integerLogBase#) where

import GHC.Exts
import GHC.Integer

integerLog2# :: Integer -> Word#
integerLog2# n = case integerLog2 n of W# result -> result

-- | Takes the base first.
integerLogBase :: Integer -> Integer -> Word
integerLogBase base n
  | base <= 1 = errorWithoutStackTrace "integerLogBase: the base must be above 1"
  | otherwise = snd (divideOut base)
  where
    -- What is left of n after dividing it by a power as often as possible, and how often that is.
    divideOut power
      | n < power = (n, 0)
      | rest < power = (rest, 2 * count)
      | otherwise = (rest `quot` power, 2 * count + 1)
      where
        (rest, count) = divideOut (power * power)

integerLogBase# :: Integer -> Integer -> Word#
integerLogBase# base n = case integerLogBase base n of W# result -> result
