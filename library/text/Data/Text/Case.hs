-- | Unicode's full case mappings, in which a character may become several.
module Data.Text.Case (lowerCase, upperCase, foldedCase, titleCase) where

import Data.Bits
import Data.Char

-- | What one character becomes.
lowerCase, upperCase, foldedCase :: Char -> String
lowerCase '\x130' = "i\x307"
lowerCase c = [toLower c]
upperCase c = case takeWhile (/= 0) [fullUpperCase c `shiftR` place .&. 0x1FFFFF | place <- [0, 21, 42]] of
  several@(_ : _ : _) -> map chr several
  _ -> [toUpper c]
foldedCase '\x131' = "\x131"
foldedCase c = concatMap lowerCase (concatMap upperCase (lowerCase c))

-- | Puts each character that follows a letter in lower case, and the others in title case.
titleCase :: String -> String
titleCase = go False
  where
    go _ [] = []
    go inWord (c : rest)
      | isSpace c = c : go False rest
      | inWord = lowerCase c ++ go True rest
      | otherwise = capital c ++ go (isLetter c) rest
    capital c = case upperCase c of
      first : others@(_ : _) | toTitle c == c -> first : concatMap lowerCase others
      _ -> [toTitle c]

foreign import ccall unsafe "idler_full_upper_case" fullUpperCase :: Char -> Int
