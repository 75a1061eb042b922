-- | Whole numbers as text.
module Data.Text.Lazy.Builder.Int (decimal, hexadecimal) where

import Data.Text.Lazy.Builder
import Numeric (showHex)

-- | A number in decimal, or one that is not negative in hexadecimal.
decimal, hexadecimal :: Integral a => a -> Builder
decimal = fromString . show . toInteger
hexadecimal n
  | n < 0 = errorWithoutStackTrace "Data.Text.Lazy.Builder.Int.hexadecimal: applied to negative number"
  | otherwise = fromString (showHex (toInteger n) "")
