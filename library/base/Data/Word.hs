{-# LANGUAGE NoImplicitPrelude #-}

-- | Unsigned whole numbers of fixed widths.
module Data.Word
  ( Word, Word8, Word16, Word32, Word64
  , byteSwap16, byteSwap32, byteSwap64, bitReverse8, bitReverse16, bitReverse32, bitReverse64
  ) where

import GHC.Word
