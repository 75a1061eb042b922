{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What a program gets when it imports "GHC.Integer": the methods of 'Integer' under names of their own.
module GHC.Integer.Public
  ( Integer, smallInteger, wordToInteger, integerToInt, integerToWord, negateInteger, absInteger, signumInteger
  , plusInteger, minusInteger, timesInteger, quotInteger, remInteger, divInteger, modInteger, gcdInteger, lcmInteger
  , andInteger, orInteger, xorInteger, quotRemInteger, divModInteger, shiftLInteger, shiftRInteger
  ) where

import Data.Bits
import GHC.Exts
import GHC.Integer (integerToInt#, integerToWord#)

smallInteger :: Int# -> Integer
smallInteger n = toInteger (I# n)

wordToInteger :: Word# -> Integer
wordToInteger n = toInteger (W# n)

integerToInt :: Integer -> Int#
integerToInt = integerToInt#

integerToWord :: Integer -> Word#
integerToWord = integerToWord#

negateInteger, absInteger, signumInteger :: Integer -> Integer
negateInteger = negate
absInteger = abs
signumInteger = signum

plusInteger, minusInteger, timesInteger, quotInteger, remInteger, divInteger, modInteger, gcdInteger, lcmInteger,
  andInteger, orInteger, xorInteger :: Integer -> Integer -> Integer
plusInteger = (+)
minusInteger = (-)
timesInteger = (*)
quotInteger = quot
remInteger = rem
divInteger = div
modInteger = mod
gcdInteger = gcd
lcmInteger = lcm
andInteger = (.&.)
orInteger = (.|.)
xorInteger = xor

quotRemInteger, divModInteger :: Integer -> Integer -> (# Integer, Integer #)
quotRemInteger a b = case quotRem a b of (!q, !r) -> (# q, r #)
divModInteger a b = case divMod a b of (!q, !r) -> (# q, r #)

shiftLInteger, shiftRInteger :: Integer -> Int# -> Integer
shiftLInteger n places = shiftL n (I# places)
shiftRInteger n places = shiftR n (I# places)
