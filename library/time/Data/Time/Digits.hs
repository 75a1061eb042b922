-- | The numbers in dates and times, written and read.
module Data.Time.Digits (padded, number, digits, decimals) where

import Data.Char
import Data.Fixed
import Text.ParserCombinators.ReadP

-- | A number whose digits are padded to a width.
padded :: Integral a => Char -> Int -> a -> String
padded filler width n
  | n < 0 = '-' : padded filler width (negate n)
  | otherwise = let text = show (toInteger n) in replicate (width - length text) filler ++ text

valueOf :: Num a => String -> a
valueOf = foldl (\total digit -> 10 * total + fromIntegral (digitToInt digit)) 0

-- | Any number of digits.
number :: Num a => ReadP a
number = valueOf <$> munch1 isDigit

-- | Exactly that many digits.
digits :: Num a => Int -> ReadP a
digits width = valueOf <$> count width (satisfy isDigit)

-- | The digits after a decimal point.
decimals :: ReadP Pico
decimals = MkFixed . valueOf . take 12 . (++ repeat '0') <$> munch isDigit
