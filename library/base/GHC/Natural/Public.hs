{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}

-- | What a program gets when it imports "GHC.Natural".
module GHC.Natural.Public
  ( Natural (NatS#, NatJ#), BigNat (..), minusNaturalMaybe, powModNatural, naturalToInteger, naturalFromInteger
  , naturalToInt, naturalToWord, naturalToWordMaybe, intToNatural, wordToNatural, gcdNatural, lcmNatural
  ) where

import Data.Bits (toIntegralSized)
import GHC.Exts
import GHC.Integer (Integer (..))
import GHC.Natural (Natural, minusNaturalMaybe, naturalFromInteger, naturalToInteger, powModNatural)

-- | A magnitude in limbs of 64 bits, least significant first.
data BigNat = BN# ByteArray#

-- | A number that fits a word.
pattern NatS# :: Word# -> Natural
pattern NatS# n <- (naturalToWordMaybe -> Just (W# n)) where NatS# n = wordToNatural (W# n)

-- | Any other.
pattern NatJ# :: BigNat -> Natural
pattern NatJ# magnitude <- (limbsOf -> Just magnitude) where NatJ# (BN# limbs) = naturalFromInteger (IP limbs)

limbsOf :: Natural -> Maybe BigNat
limbsOf n = case (naturalToWordMaybe n, naturalToInteger n) of
  (Nothing, IP limbs) -> Just (BN# limbs)
  _ -> Nothing

naturalToInt :: Natural -> Int
naturalToInt = fromIntegral

naturalToWord :: Natural -> Word
naturalToWord = fromIntegral

naturalToWordMaybe :: Natural -> Maybe Word
naturalToWordMaybe = toIntegralSized . naturalToInteger

intToNatural :: Int -> Natural
intToNatural = fromIntegral

wordToNatural :: Word -> Natural
wordToNatural = fromIntegral

gcdNatural, lcmNatural :: Natural -> Natural -> Natural
gcdNatural = gcd
lcmNatural = lcm
