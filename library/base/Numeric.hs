{-# LANGUAGE NoImplicitPrelude #-}

-- | Showing and reading numbers in several notations.
module Numeric
  ( showSigned, showIntAtBase, showInt, showHex, showOct
  , showEFloat, showFFloat, showGFloat, showFFloatAlt, showGFloatAlt, showFloat, showHFloat, floatToDigits
  , readSigned, readInt, readDec, readOct, readHex, readFloat, lexDigits, fromRat, Floating (..)
  ) where

import GHC.Base
import GHC.Float
import GHC.List
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show
import Text.ParserCombinators.ReadP (readP_to_S)
import qualified Text.Read.Lex as Lex

-- | Shows a number that is not negative in a base, given the character for each digit.
showIntAtBase :: (Integral a, Show a) => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base character n
  | base <= 1 = errorWithoutStackTrace (showString "Numeric.showIntAtBase: applied to unsupported base " (show base))
  | n < 0 = errorWithoutStackTrace (showString "Numeric.showIntAtBase: applied to negative number " (show n))
  | otherwise = go n
  where
    go left rest = case quotRem left base of
      (higher, low) -> case character (fromIntegral low) of
        !digit -> if higher == 0 then digit : rest else go higher (digit : rest)

-- | Shows a number that is not negative in decimal.
showInt :: Integral a => a -> ShowS
showInt n
  | n < 0 = errorWithoutStackTrace "Numeric.showInt: can't show negative numbers"
  | otherwise = shows (toInteger n)

-- | Shows a number that is not negative in base 16 or 8.
showHex, showOct :: (Integral a, Show a) => a -> ShowS
showHex = showIntAtBase 16 intToDigit
showOct = showIntAtBase 8 intToDigit

-- | Scientific notation, plain notation or whichever suits, with that many digits after the point or all.
showEFloat, showFFloat, showGFloat :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat places = showString . formatRealFloat FFExponent places
showFFloat places = showString . formatRealFloat FFFixed places
showGFloat places = showString . formatRealFloat FFGeneric places

-- | 'showFFloat' and 'showGFloat' that always write the point.
showFFloatAlt, showGFloatAlt :: RealFloat a => Maybe Int -> a -> ShowS
showFFloatAlt places = showString . formatRealFloatAlt FFFixed places True
showGFloatAlt places = showString . formatRealFloatAlt FFGeneric places True

-- | Hexadecimal notation, as C's @%a@.
showHFloat :: RealFloat a => a -> ShowS
showHFloat a
  | isNaN a = showString "NaN"
  | a < 0 || isNegativeZero a = showChar '-' . showHFloat (negate a)
  | isInfinite a = showString "Infinity"
  | a == 0 = showString "0x0p+0"
  | otherwise = showString "0x1" . afterPoint (drop 1 bits) . showChar 'p' . shows (point - 1)
  where
    (bits, point) = floatToDigits 2 a
    afterPoint fraction = if all (== 0) fraction then id else showChar '.' . showString (nibbles fraction)
    nibbles [] = []
    nibbles fraction = intToDigit (sum (zipWith (*) fraction [8, 4, 2, 1])) : nibbles (drop 4 fraction)

-- | Reads a number that may be negative, given how to read one that is not.
readSigned :: Real a => ReadS a -> ReadS a
readSigned readMagnitude = readParen False signed
  where
    signed text = unsigned text ++ [(negate a, rest) | ("-", after) <- lex text, (a, rest) <- unsigned after]
    unsigned text = [(a, rest) | (token, rest) <- lex text, (a, []) <- readMagnitude token]

-- | Reads an unsigned number in a base, given which characters are digits and their values.
readInt :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadS a
readInt base isWanted value = readP_to_S (Lex.readIntP base isWanted value)

-- | Reads an unsigned number in base 10, 8 or 16.
readDec, readOct, readHex :: (Eq a, Num a) => ReadS a
readDec = readP_to_S Lex.readDecP
readOct = readP_to_S Lex.readOctP
readHex = readP_to_S Lex.readHexP

-- | Reads an unsigned numeric literal.
readFloat :: RealFrac a => ReadS a
readFloat = readP_to_S (do { Lex.Number number <- Lex.lex; return (fromRational (Lex.numberToRational number)) })
