{-# LANGUAGE MagicHash #-}

-- | Logarithms, rounded down, as unboxed numbers.
module GHC.Integer.Logarithms (wordLog2#, integerLog2#, integerLogBase#) where

import GHC.Exts
import qualified GHC.Num.Integer as Integer

wordLog2# :: Word# -> Int#
wordLog2# n = 63# -# word2Int# (clz# n)

integerLog2# :: Integer -> Int#
integerLog2# n = word2Int# (Integer.integerLog2# n)

integerLogBase# :: Integer -> Integer -> Int#
integerLogBase# base n = word2Int# (Integer.integerLogBase# base n)
