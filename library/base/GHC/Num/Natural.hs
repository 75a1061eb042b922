{-# LANGUAGE MagicHash #-}

-- | Logarithms of natural numbers, rounded down.
module GHC.Num.Natural (Natural, naturalLog2, naturalLog2#, naturalLogBase) where

import GHC.Exts
import GHC.Natural
import GHC.Num.Integer

naturalLog2 :: Natural -> Word
naturalLog2 = integerLog2 . toInteger

naturalLog2# :: Natural -> Word#
naturalLog2# n = integerLog2# (toInteger n)

-- | Takes the base first.
naturalLogBase :: Natural -> Natural -> Word
naturalLogBase base = integerLogBase (toInteger base) . toInteger
