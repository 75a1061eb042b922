-- | Reading numbers from the front of a text.
module Data.Text.Read (Reader, decimal, hexadecimal, signed, rational, double) where

import Data.Bifunctor (first)
import Data.Char
import Data.Either (fromRight)
import Data.Ratio
import Data.Text (Text)
import qualified Data.Text as T

-- | Gives a value and the rest, or what is wrong.
type Reader a = Text -> Either String (a, Text)

digitsIn :: Num a => a -> (Char -> Bool) -> String -> Reader a
digitsIn base isValid name text = case T.span isValid text of
  (digits, rest)
    | T.null digits -> Left ("input does not start with a " ++ name)
    | otherwise -> Right (T.foldl' (\total digit -> total * base + fromIntegral (digitToInt digit)) 0 digits, rest)
{-# INLINE digitsIn #-}

-- | A number without a sign. In hexadecimal it may start with @0x@.
decimal, hexadecimal :: Integral a => Reader a
decimal = digitsIn 10 isDigit "digit"
hexadecimal text = digitsIn 16 isHexDigit "hexadecimal digit" (if marked then T.drop 2 text else text)
  where
    marked = T.unpack (T.take 2 text) `elem` ["0x", "0X"]

-- | Allows a sign before a number.
signed :: Num a => Reader a -> Reader a
signed reader text = case T.uncons text of
  Just ('-', rest) -> first negate <$> reader rest
  Just ('+', rest) -> reader rest
  _ -> reader text

-- | A number with an optional sign, fraction and exponent, with its fraction converted exactly.
rational :: Fractional a => Reader a
rational = fractional (\whole part scale -> fromRational (fromInteger whole + part % scale))

-- | As 'rational', but faster and less exact.
double :: Reader Double
double = fractional (\whole part scale -> fromInteger whole + fromInteger part / fromInteger scale)

fractional :: Fractional a => (Integer -> Integer -> Integer -> a) -> Reader a
fractional combine = signed $ \text -> do
  (whole, afterWhole) <- decimal text
  let (part, afterPart) = optionally (== '.') decimal afterWhole
      places = T.length (T.takeWhile isDigit (T.drop 1 afterWhole))
      (power, rest) = optionally (`elem` "eE") (signed decimal) afterPart
      mantissa = if part == 0 then fromInteger whole else combine whole part (10 ^ places)
  pure (if power == 0 then mantissa else mantissa * 10 ^^ power, rest)

-- | A number after a marker, or else zero.
optionally :: (Char -> Bool) -> Reader Integer -> Text -> (Integer, Text)
optionally isMarker reader text = case T.uncons text of
  Just (c, rest) | isMarker c -> fromRight (0, text) (reader rest)
  _ -> (0, text)
