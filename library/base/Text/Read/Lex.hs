{-# LANGUAGE LambdaCase, NoImplicitPrelude #-}

-- | Haskell's lexemes, for 'Read'.
module Text.Read.Lex
  ( Lexeme (..), Number, numberToInteger, numberToFixed, numberToRational, numberToRangedRational
  , lex, expect, hsLex, lexChar, readIntP, readOctP, readDecP, readHexP, isSymbolChar
  , digitsValue, wrappedValue, digitValue
  ) where

import Data.Maybe
import Data.Tuple
import GHC.Base
import GHC.Enum
import GHC.List
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.Unicode
import Text.ParserCombinators.ReadP

-- | A token. Reserved operators count as punctuation.
data Lexeme = Char Char | String String | Punc String | Ident String | Symbol String | Number Number | EOF
  deriving (Eq, Show)

-- | A numeric literal: a base and digits, or decimal digits with an optional fraction and exponent.
data Number = MkNumber Int [Int] | MkDecimal [Int] (Maybe [Int]) (Maybe Integer)
  deriving (Eq, Show)

-- | The value of a literal that has neither fraction nor exponent.
numberToInteger :: Number -> Maybe Integer
numberToInteger (MkNumber base digits) = Just (digitsValue base digits)
numberToInteger (MkDecimal whole Nothing Nothing) = Just (digitsValue 10 whole)
numberToInteger _ = Nothing

-- | The whole part and that many decimal places, of a literal with no exponent.
numberToFixed :: Integer -> Number -> Maybe (Integer, Integer)
numberToFixed places (MkDecimal whole (Just fraction) Nothing) =
  Just (digitsValue 10 whole, digitsValue 10 (take (fromInteger places) (fraction ++ repeat 0)))
numberToFixed _ number = fmap (, 0) (numberToInteger number)

-- | The exact value.
numberToRational :: Number -> Rational
numberToRational (MkNumber base digits) = digitsValue base digits :% 1
numberToRational (MkDecimal whole fraction power)
  | digits == 0 = 0 :% 1
  | scale >= 0 = (digits * 10 ^ scale) :% 1
  | otherwise = digits % 10 ^ negate scale
  where
    decimals = fromMaybe [] fraction
    digits = digitsValue 10 (whole ++ decimals)
    scale = fromMaybe 0 power - toInteger (length decimals)

-- | The value, unless its exponent is far outside the range: zero if below it, and nothing if above.
numberToRangedRational :: (Int, Int) -> Number -> Maybe Rational
numberToRangedRational (low, high) number = case number of
  MkDecimal whole fraction (Just power)
    | power > toInteger maxInt || power < toInteger minInt -> Nothing
    | null significant || magnitude < toInteger low - 3 -> Just 0
    | magnitude > toInteger high + 3 -> Nothing
    where
      (zeros, significant) = span (== 0) (whole ++ fromMaybe [] fraction)
      magnitude = power + toInteger (length whole - length zeros)
  _ -> Just (numberToRational number)

-- | The value of digits in a base of at most 16. Long runs are joined in pairs, to be less than quadratic.
digitsValue :: Int -> [Int] -> Integer
digitsValue base digits
  | length digits < 16 = toInteger (wrappedValue base digits)
  | otherwise = joined (toInteger base) (reverse (map toInteger digits))
  where
    joined :: Integer -> [Integer] -> Integer
    joined _ [value] = value
    joined unit values = joined (unit * unit) (pairs values)
      where
        pairs (low : high : rest) = case low + high * unit of !value -> value : pairs rest
        pairs short = short

-- | The low 64 bits of 'digitsValue'.
wrappedValue :: Int -> [Int] -> Int
wrappedValue base = foldl' (\total digit -> total * base + digit) 0

-- | The value of a hexadecimal digit, and 16 for any other character.
digitValue :: Char -> Int
digitValue c
  | isDigit c = ord c - ord '0'
  | c >= 'a' && c <= 'f' = ord c - ord 'a' + 10
  | c >= 'A' && c <= 'F' = ord c - ord 'A' + 10
  | otherwise = 16

-- | The next lexeme, after any white space.
lex :: ReadP Lexeme
lex = skipSpaces >> lexeme

-- | Takes the given lexeme.
expect :: Lexeme -> ReadP ()
expect wanted = lex >>= \found -> when (found /= wanted) pfail

-- | The text of the next lexeme.
hsLex :: ReadP String
hsLex = skipSpaces >> fmap fst (gather lexeme)

lexeme :: ReadP Lexeme
lexeme = look >>= \input -> case input of
  [] -> return EOF
  '\'' : '\'' : _ -> pfail
  '\'' : _ -> fmap Char (get >> lexChar <* char '\'')
  '"' : _ -> get >> stringBody []
  c : _
    | isDigit c -> fmap Number (numeral input)
    | isAlpha c || c == '_' -> fmap Ident (munch (\next -> isAlphaNum next || next == '_' || next == '\''))
    | isPunctuationChar c -> Punc [c] <$ get
    | otherwise -> fmap operator (munch1 isSymbolChar)
  where
    operator name = if name `elem` reserved then Punc name else Symbol name
    reserved = ["..", "::", "=", "\\", "|", "<-", "->", "@", "~", "=>"]

isPunctuationChar :: Char -> Bool
isPunctuationChar c = c `elem` ",;()[]{}`"

-- | Whether the character may stand in an operator.
isSymbolChar :: Char -> Bool
isSymbolChar c = c `notElem` ",;`'\"_" && (isSymbol c || isPunctuation c && not isBracket)
  where isBracket = case generalCategory c of category -> category >= OpenPunctuation && category <= FinalQuote

stringBody :: String -> ReadP Lexeme
stringBody taken = look >>= \case
  '"' : _ -> String (reverse taken) <$ get
  '\\' : '&' : _ -> get >> get >> stringBody taken
  '\\' : c : _ | isSpace c -> get >> skipSpaces >> char '\\' >> stringBody taken
  _ -> lexChar >>= \c -> stringBody (c : taken)

-- | A character as it stands in a literal.
lexChar :: ReadP Char
lexChar = get >>= \c -> if c == '\\' then look >>= escape else return c

escape :: String -> ReadP Char
escape [] = pfail
escape input@(c : _)
  | Just meaning <- lookup c (zip "abfnrtv\\\"'" "\a\b\f\n\r\t\v\\\"'") = meaning <$ get
  | c == '^' = get >> fmap (\key -> unsafeChr (ord key - ord '@')) (satisfy (\key -> key >= '@' && key <= '_'))
  | Just base <- baseOf c = get >> numeric base
  | isDigit c = numeric 10
  -- SOH is found before its prefix SO.
  | otherwise = case filter (\(name, _) -> name == take (length name) input) names of
      (name, meaning) : _ -> meaning <$ string name
      [] -> pfail
  where
    names = ("DEL", '\DEL') : zip asciiTab (enumFrom '\NUL')
    numeric base = digitsIn base >>= \digits -> case digitsValue base digits of
      code -> if code <= 0x10ffff then return (unsafeChr (fromInteger code)) else pfail

baseOf :: Char -> Maybe Int
baseOf c
  | c == 'x' || c == 'X' = Just 16
  | c == 'o' || c == 'O' = Just 8
  | otherwise = Nothing

digitsIn :: Int -> ReadP [Int]
digitsIn base = fmap (map digitValue) (munch1 (\c -> digitValue c < base))

numeral :: String -> ReadP Number
numeral ('0' : letter : first : _)
  | Just base <- baseOf letter, digitValue first < base = get >> get >> fmap (MkNumber base) (digitsIn base)
numeral _ = liftM3 MkDecimal (digitsIn 10) (look >>= fraction) (look >>= power)
  where
    fraction ('.' : c : _) | isDigit c = get >> fmap Just (digitsIn 10)
    fraction _ = return Nothing
    power (e : rest) | e == 'e' || e == 'E' = case rest of
      '-' : c : _ | isDigit c -> get >> get >> tens negate
      '+' : c : _ | isDigit c -> get >> get >> tens id
      c : _ | isDigit c -> get >> tens id
      _ -> return Nothing
    power _ = return Nothing
    tens sign = fmap (Just . sign . digitsValue 10) (digitsIn 10)

-- | An unsigned number in a base, given which characters are digits and their values.
readIntP :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadP a
readIntP base isWanted value = fmap (foldl' (\total c -> total * base + fromIntegral (value c)) 0) (munch1 isWanted)

-- | An unsigned number in base 8, 10 or 16.
readOctP, readDecP, readHexP :: (Eq a, Num a) => ReadP a
readOctP = unsigned 8
readDecP = unsigned 10
readHexP = unsigned 16

unsigned :: Num a => Int -> ReadP a
unsigned base = fmap (fromInteger . digitsValue base) (digitsIn base)
