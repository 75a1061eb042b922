{-# LANGUAGE MagicHash, PatternSynonyms, UnboxedTuples, ViewPatterns #-}

-- | The constructors of 'Integer' under their older names, and some number theory.
module GHC.Integer.GMP.Internals
  ( Integer (S#, Jp#, Jn#), BigNat (..), module GHC.Integer.Public
  , sqrInteger, gcdExtInteger, powModInteger, recipModInteger, popCountInteger
  ) where

import Data.Bits (popCount)
import GHC.Exts
import GHC.Integer (Integer (..))
import GHC.Integer.Public
import GHC.Natural (powModNatural)
import GHC.Natural.Public (BigNat (..))

pattern S# :: Int# -> Integer
pattern S# n = IS n

pattern Jp#, Jn# :: BigNat -> Integer
pattern Jp# magnitude <- (limbsOf True -> Just magnitude) where Jp# (BN# limbs) = IP limbs
pattern Jn# magnitude <- (limbsOf False -> Just magnitude) where Jn# (BN# limbs) = IN limbs

limbsOf :: Bool -> Integer -> Maybe BigNat
limbsOf True (IP limbs) = Just (BN# limbs)
limbsOf False (IN limbs) = Just (BN# limbs)
limbsOf _ _ = Nothing

sqrInteger :: Integer -> Integer
sqrInteger n = n * n

-- | The greatest common divisor @g@ of @a@ and @b@, and an @s@ such that @b@ divides @a * s - g@.
gcdExtInteger :: Integer -> Integer -> (# Integer, Integer #)
gcdExtInteger a b = go (abs a) 1 (abs b) 0
  where
    go g s 0 _ = (# g, signum a * s #)
    go g s h !t = case quotRem g h of (q, r) -> go h t r (s - q * t)

-- | The inverse modulo the second number, or 0 if there is none.
recipModInteger :: Integer -> Integer -> Integer
recipModInteger n modulus = case gcdExtInteger n modulus of
  (# 1, s #) -> s `mod` abs modulus
  _ -> 0

-- | A base to a power, which may be negative, modulo the third number.
powModInteger :: Integer -> Integer -> Integer -> Integer
powModInteger base power modulus = toInteger (powModNatural (natural root) (natural power) (natural modulus))
  where
    root = if power < 0 then recipModInteger base modulus else base `mod` abs modulus
    natural = fromInteger . abs

popCountInteger :: Integer -> Int#
popCountInteger n = case popCount n of I# count -> count
