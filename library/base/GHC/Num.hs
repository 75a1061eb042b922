{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The class of numbers.
module GHC.Num (Num (..), Integer, subtract) where

import GHC.Base
import GHC.Integer

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use -" -}

infixl 7 *
infixl 6 +, -

-- | Types with addition, multiplication and integer literals.
class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a

  -- | Lets @fromIntegral@ convert a word with no 'Integer' between. The Prelude does not export it.
  fromWord# :: Word# -> a

  a - b = a + negate b
  negate a = fromInteger (IS 0#) - a
  fromWord# word = fromInteger (integerFromWord# word)
  {-# MINIMAL (+), (*), abs, signum, fromInteger, (negate | (-)) #-}

-- | Takes its first argument from its second.
subtract :: Num a => a -> a -> a
subtract a b = b - a

instance Num Int where
  I# a + I# b = I# (a +# b)
  I# a - I# b = I# (a -# b)
  I# a * I# b = I# (a *# b)
  negate (I# a) = I# (negateInt# a)
  abs (I# a) = case uncheckedIShiftRA# a 63# of sign -> I# (xorI# a sign -# sign)
  signum (I# a) = I# ((a ># 0#) -# (a <# 0#))
  fromInteger n = I# (integerToInt# n)
  {-# INLINE fromInteger #-}
  fromWord# word = I# (word2Int# word)

instance Num Word where
  W# a + W# b = W# (plusWord# a b)
  W# a - W# b = W# (minusWord# a b)
  W# a * W# b = W# (timesWord# a b)
  negate (W# a) = W# (minusWord# 0## a)
  abs a = a
  signum (W# a) = W# (int2Word# (neWord# a 0##))
  fromInteger n = W# (integerToWord# n)
  {-# INLINE fromInteger #-}
  fromWord# word = W# word

instance Num Integer where
  (+) = integerAdd
  (-) = integerSub
  (*) = integerMul
  negate = integerNegate
  abs = integerAbs
  signum = integerSignum
  fromInteger n = n
