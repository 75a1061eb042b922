{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Classes of characters. ASCII is answered here, and the rest by the host's tables.
module GHC.Unicode
  ( GeneralCategory (..), generalCategory
  , isAscii, isLatin1, isAsciiLower, isAsciiUpper, isControl, isPrint, isSpace, isUpper, isLower, isAlpha, isAlphaNum
  , isDigit, isOctDigit, isHexDigit, isPunctuation, isSymbol, isMark, isNumber, isSeparator
  , toUpper, toLower, toTitle
  ) where

import GHC.Base
import GHC.Enum
import GHC.Num
import GHC.Show

-- | Unicode's general categories, in the standard's order.
data GeneralCategory
  = UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
  | NonSpacingMark | SpacingCombiningMark | EnclosingMark
  | DecimalNumber | LetterNumber | OtherNumber
  | ConnectorPunctuation | DashPunctuation | OpenPunctuation | ClosePunctuation | InitialQuote | FinalQuote
  | OtherPunctuation
  | MathSymbol | CurrencySymbol | ModifierSymbol | OtherSymbol
  | Space | LineSeparator | ParagraphSeparator
  | Control | Format | Surrogate | PrivateUse | NotAssigned
  deriving (Eq, Ord, Show, Enum, Bounded)

foreign import ccall unsafe "idler_general_category" categoryNumber :: Char -> Int
foreign import ccall unsafe "idler_to_upper" hostUpper :: Char -> Char
foreign import ccall unsafe "idler_to_lower" hostLower :: Char -> Char

-- | The title-case form, or the character itself.
foreign import ccall unsafe "idler_to_title" toTitle :: Char -> Char

-- | A character's category.
generalCategory :: Char -> GeneralCategory
generalCategory c = toEnum (categoryNumber c)

-- | Whether a number lies in a range, by one comparison.
within :: Int -> Int -> Int -> Bool
within (I# low) (I# high) (I# n) = isTrue# (int2Word# (n -# low) `leWord#` int2Word# (high -# low))
{-# INLINE within #-}

between :: Char -> Char -> Char -> Bool
between low high c = within (ord low) (ord high) (ord c)
{-# INLINE between #-}

inCategories :: GeneralCategory -> GeneralCategory -> Char -> Bool
inCategories first final c = within (I# (getTag first)) (I# (getTag final)) (categoryNumber c)
{-# INLINE inCategories #-}

-- | Whether the character is among the first 128, and among the first 256.
isAscii, isLatin1 :: Char -> Bool
isAscii c = c < '\x80'
isLatin1 c = c <= '\xff'

-- | Classes that lie within ASCII.
isAsciiLower, isAsciiUpper, isDigit, isOctDigit, isHexDigit :: Char -> Bool
isAsciiLower = between 'a' 'z'
isAsciiUpper = between 'A' 'Z'
isDigit = between '0' '9'
isOctDigit = between '0' '7'
isHexDigit c = isDigit c || between 'a' 'f' c || between 'A' 'F' c

-- | Classes of letters. Title case counts as upper case.
isUpper, isLower, isAlpha, isAlphaNum :: Char -> Bool
isUpper c
  | isAscii c = isAsciiUpper c
  | otherwise = inCategories UppercaseLetter UppercaseLetter c || inCategories TitlecaseLetter TitlecaseLetter c
isLower c = if isAscii c then isAsciiLower c else inCategories LowercaseLetter LowercaseLetter c
isAlpha c = if isAscii c then isAsciiLower c || isAsciiUpper c else inCategories UppercaseLetter OtherLetter c
isAlphaNum c = isAlpha c || (if isAscii c then isDigit c else isNumber c)

-- | Whether it is a Unicode space, or one of the controls from tab to carriage return.
isSpace :: Char -> Bool
isSpace c = if isAscii c then c == ' ' || between '\t' '\r' c else inCategories Space Space c

-- | Classes that are runs of general categories.
isControl, isPrint, isPunctuation, isSymbol, isMark, isNumber, isSeparator :: Char -> Bool
isControl c = c < ' ' || between '\DEL' '\x9f' c
isPrint c = between ' ' '~' c || inCategories UppercaseLetter Space c
isPunctuation = inCategories ConnectorPunctuation OtherPunctuation
isSymbol = inCategories MathSymbol OtherSymbol
isMark = inCategories NonSpacingMark EnclosingMark
isNumber = inCategories DecimalNumber OtherNumber
isSeparator = inCategories Space ParagraphSeparator

-- | The form in that case, or the character itself.
toUpper, toLower :: Char -> Char
toUpper c
  | isAsciiLower c = unsafeChr (ord c - 32)
  | isAscii c = c
  | otherwise = hostUpper c
toLower c
  | isAsciiUpper c = unsafeChr (ord c + 32)
  | isAscii c = c
  | otherwise = hostLower c
