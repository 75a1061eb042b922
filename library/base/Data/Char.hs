{-# LANGUAGE NoImplicitPrelude #-}

-- | Characters and their classes.
module Data.Char
  ( Char, module GHC.Unicode, isLetter, digitToInt, intToDigit, ord, chr, showLitChar, lexLitChar, readLitChar
  ) where

import GHC.Base
import GHC.Char
import GHC.Read
import GHC.Show
import GHC.Unicode
import Text.Read.Lex (digitValue)

-- | Another name for 'isAlpha'.
isLetter :: Char -> Bool
isLetter = isAlpha

-- | The value of a hexadecimal digit.
digitToInt :: Char -> Int
digitToInt c = case digitValue c of
  16 -> errorWithoutStackTrace (showString "Char.digitToInt: not a digit " (show c))
  value -> value
