{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Unbounded whole numbers that are never negative.
module GHC.Natural (Natural (..), minusNaturalMaybe, powModNatural, naturalToInteger, naturalFromInteger) where

import GHC.Base
import GHC.Enum
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

-- | An operation whose result would be negative throws @Underflow@.
newtype Natural = Natural Integer
  deriving (Eq, Ord, Real, Integral)

-- | Widens.
naturalToInteger :: Natural -> Integer
naturalToInteger (Natural n) = n

-- | Narrows a number that must not be negative.
naturalFromInteger :: Integer -> Natural
naturalFromInteger n = if n < 0 then underflowError else Natural n
{-# INLINE naturalFromInteger #-}

-- | The difference, unless it would be negative.
minusNaturalMaybe :: Natural -> Natural -> Maybe Natural
minusNaturalMaybe a b = if a >= b then Just (a - b) else Nothing

-- | A base to a power, modulo the third number.
powModNatural :: Natural -> Natural -> Natural -> Natural
powModNatural base power modulus
  | power == 0 = 1 `rem` modulus
  | otherwise = positivePower (\a b -> a * b `rem` modulus) (base `rem` modulus) power

instance Num Natural where
  Natural a + Natural b = Natural (a + b)
  Natural a - Natural b = naturalFromInteger (a - b)
  Natural a * Natural b = Natural (a * b)
  abs a = a
  signum (Natural a) = Natural (signum a)
  fromInteger = naturalFromInteger

instance Enum Natural where
  succ n = n + 1
  pred n = n - 1
  toEnum n = if n < 0 then errorWithoutStackTrace "toEnum: unexpected negative Int" else Natural (toInteger n)
  fromEnum (Natural n) = fromEnum n
  enumFrom (Natural a) = map Natural (enumFrom a)
  enumFromTo (Natural a) (Natural limit) = map Natural (enumFromTo a limit)
  {-# INLINE enumFromTo #-}
  enumFromThen (Natural a) (Natural b) = map Natural (if b >= a then enumFromThen a b else enumFromThenTo a b 0)
  enumFromThenTo (Natural a) (Natural b) (Natural limit) = map Natural (enumFromThenTo a b limit)

instance Show Natural where
  showsPrec precedence (Natural n) = showsPrec precedence n

instance Read Natural where
  readsPrec precedence text = [(Natural n, rest) | (n, rest) <- readsPrec precedence text, n >= 0]
  readWhole# text = [Natural n | n <- readWhole# text, n >= 0]
