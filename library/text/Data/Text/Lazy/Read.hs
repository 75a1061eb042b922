-- | Reading numbers from the front of a lazy text.
module Data.Text.Lazy.Read (Reader, decimal, hexadecimal, signed, rational, double) where

import Data.Bifunctor (first)
import Data.Char
import qualified Data.Text as Strict
import Data.Text.Lazy (Text)
import qualified Data.Text.Lazy as T
import qualified Data.Text.Read as Strict

-- | Gives a value and the rest, or what is wrong.
type Reader a = Text -> Either String (a, Text)

-- | Runs a strict reader on the prefix that could belong to a number.
onPrefix :: Strict.Reader a -> Reader a
onPrefix reader text =
  fmap (\left -> T.drop (fromIntegral (Strict.length prefix - Strict.length left)) text) <$> reader prefix
  where
    prefix = T.toStrict (T.takeWhile (\c -> isHexDigit c || c `elem` "xX.+-") text)

-- | A number without a sign. In hexadecimal it may start with @0x@.
decimal, hexadecimal :: Integral a => Reader a
decimal = onPrefix Strict.decimal
hexadecimal = onPrefix Strict.hexadecimal

-- | Allows a sign before a number.
signed :: Num a => Reader a -> Reader a
signed reader text = case T.uncons text of
  Just ('-', rest) -> first negate <$> reader rest
  Just ('+', rest) -> reader rest
  _ -> reader text

-- | A number with an optional sign, fraction and exponent, with its fraction converted exactly.
rational :: Fractional a => Reader a
rational = onPrefix Strict.rational

-- | As 'rational', but faster and less exact.
double :: Reader Double
double = onPrefix Strict.double
