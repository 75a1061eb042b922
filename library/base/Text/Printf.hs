{-# LANGUAGE GADTs #-}

-- | Formatted output in the style of C's @printf@.
module Text.Printf
  ( printf, hPrintf, PrintfType, HPrintfType
    -- * Formatting other types
  , PrintfArg (..), FieldFormatter, FieldFormat (..), FormatAdjustment (..), FormatSign (..), vFmt
  , ModifierParser, FormatParse (..), IsChar (..)
  , formatString, formatChar, formatInt, formatInteger, formatRealFloat
  , errorBadFormat, errorShortFormat, errorMissingArgument, errorBadArgument, perror
  ) where

import Data.Char (chr, digitToInt, intToDigit, isDigit, isUpper, ord, toLower, toUpper)
import Data.Int (Int16, Int32, Int64, Int8)
import Data.List (foldl', isPrefixOf)
import Data.Maybe (fromMaybe, isJust, isNothing)
import Data.Word (Word16, Word32, Word64, Word8)
import Numeric (showEFloat, showFFloat, showFFloatAlt, showGFloat, showGFloatAlt, showIntAtBase)
import Numeric.Natural (Natural)
import System.IO (Handle, hPutStr)

-- | Formats any number of arguments, to a string or to standard output.
printf :: PrintfType r => String -> r
printf template = collect template []

-- | Formats any number of arguments to a handle.
hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle template = collectFor handle template []

data Argument = Argument ModifierParser FieldFormatter

argument :: PrintfArg a => a -> Argument
argument a = Argument (parseFormat a) (formatArg a)

-- | What 'printf' can give: a string, an action, or a function that takes one more argument.
class PrintfType r where
  -- | The arguments so far come last first.
  collect :: String -> [Argument] -> r

instance IsChar c => PrintfType [c] where
  collect template = map fromChar . render template . reverse

instance a ~ () => PrintfType (IO a) where
  collect template = putStr . render template . reverse

instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where
  collect template arguments a = collect template (argument a : arguments)

-- | What 'hPrintf' can give: an action, or a function that takes one more argument.
class HPrintfType r where
  collectFor :: Handle -> String -> [Argument] -> r

instance a ~ () => HPrintfType (IO a) where
  collectFor handle template = hPutStr handle . render template . reverse

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  collectFor handle template arguments a = collectFor handle template (argument a : arguments)

-- | Lets an instance for lists stand for strings alone.
class IsChar c where
  toChar :: c -> Char
  fromChar :: Char -> c

instance IsChar Char where
  toChar = id
  fromChar = id

-- | How a field is filled, when not with spaces on the left.
data FormatAdjustment = LeftAdjust | ZeroPad

-- | What stands before a number that is not negative.
data FormatSign = SignPlus | SignSpace

-- | One conversion of a format string.
data FieldFormat = FieldFormat
  { fmtWidth :: Maybe Int
  , fmtPrecision :: Maybe Int
  , fmtAdjust :: Maybe FormatAdjustment
  , fmtSign :: Maybe FormatSign
  , fmtAlternate :: Bool
  , fmtModifiers :: String
  , fmtChar :: Char
  }

-- | The end of a conversion: its modifiers, its letter, and the rest of the format string.
data FormatParse = FormatParse {fpModifiers :: String, fpChar :: Char, fpRest :: String}

-- | Shows one value as a conversion asks.
type FieldFormatter = FieldFormat -> ShowS

-- | Reads the end of a conversion.
type ModifierParser = String -> FormatParse

-- | Types that 'printf' can format.
class PrintfArg a where
  formatArg :: a -> FieldFormatter
  parseFormat :: a -> ModifierParser
  parseFormat _ = parseLetter ""

instance IsChar c => PrintfArg [c] where formatArg = formatString
instance PrintfArg Float where formatArg = formatRealFloat
instance PrintfArg Double where formatArg = formatRealFloat
instance PrintfArg Char where { formatArg = formatChar; parseFormat _ = parseSize }
instance PrintfArg Int where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Int8 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Int16 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Int32 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Int64 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Word where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Word8 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Word16 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Word32 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Word64 where { formatArg = formatInt; parseFormat _ = parseSize }
instance PrintfArg Integer where { formatArg = formatInteger; parseFormat _ = parseSize }
instance PrintfArg Natural where { formatArg = formatInteger . toInteger; parseFormat _ = parseSize }

render :: String -> [Argument] -> String
render "" [] = ""
render "" _ = errorShortFormat
render ('%' : '%' : template) arguments = '%' : render template arguments
render ('%' : _) [] = errorMissingArgument
render ('%' : template) arguments = renderField template arguments
render (c : template) arguments = c : render template arguments

-- | Renders the conversion that follows a percent sign, and all after it.
renderField :: String -> [Argument] -> String
renderField template arguments = case remaining of
  [] -> errorMissingArgument
  Argument parse format : others -> case parse afterPrecision of
    FormatParse modifiers letter rest ->
      format (FieldFormat (abs <$> width) precision adjustment sign ('#' `elem` flags) modifiers letter) $
        render rest others
  where
    (flags, afterFlags) = span (`elem` "-+ 0#") template
    (width, afterWidth, laterArguments) = parseCount afterFlags arguments
    (precision, afterPrecision, remaining) = case afterWidth of
      '.' : text | (count, rest, others) <- parseCount text laterArguments -> (Just (fromMaybe 0 count), rest, others)
      _ -> (Nothing, afterWidth, laterArguments)
    adjustment
      | '-' `elem` flags || maybe False (< 0) width = Just LeftAdjust
      | '0' `elem` flags = Just ZeroPad
      | otherwise = Nothing
    sign
      | '+' `elem` flags = Just SignPlus
      | ' ' `elem` flags = Just SignSpace
      | otherwise = Nothing

-- | Reads a width or a precision: digits, or a star that takes it from an argument.
parseCount :: String -> [Argument] -> (Maybe Int, String, [Argument])
parseCount ('*' : _) [] = errorMissingArgument
parseCount ('*' : rest) (Argument _ format : others) =
  (Just (decimal (format (FieldFormat Nothing Nothing Nothing Nothing False "" 'd') "")), rest, others)
parseCount text arguments = case span isDigit text of
  ("", _) -> (Nothing, text, arguments)
  (digits, rest) -> (Just (decimal digits), rest, arguments)

decimal :: String -> Int
decimal ('-' : digits) = negate (decimal digits)
decimal digits = foldl' (\total digit -> 10 * total + digitToInt digit) 0 digits

parseLetter :: String -> ModifierParser
parseLetter modifiers (letter : rest) = FormatParse modifiers letter rest
parseLetter _ "" = errorShortFormat

parseSize :: ModifierParser
parseSize text = case filter (`isPrefixOf` text) (map fst sizes) of
  size : _ -> parseLetter size (drop (length size) text)
  [] -> parseLetter "" text

-- | C's size modifiers, longest first, with their widths in bits.
sizes :: [(String, Int)]
sizes = [("hh", 8), ("ll", 64), ("h", 16), ("l", 32), ("L", 64)]

-- | Replaces the letter @v@ by a type's usual one.
vFmt :: Char -> FieldFormat -> FieldFormat
vFmt usual field
  | fmtChar field == 'v' = field {fmtChar = usual}
  | otherwise = field

-- | Formats a string.
formatString :: IsChar c => [c] -> FieldFormatter
formatString text field = case fmtChar (vFmt 's' field) of
  's' -> pad field "" (map toChar (maybe id take (fmtPrecision field) text))
  letter -> errorBadFormat letter

-- | Formats a character, as itself or as a number.
formatChar :: Char -> FieldFormatter
formatChar c = formatIntegral (Just 0) (toInteger (ord c)) . vFmt 'c'

-- | Formats a bounded integer. Unsigned conversions show a negative one in two's complement.
formatInt :: (Integral a, Bounded a) => a -> FieldFormatter
formatInt n = formatIntegral (Just (-2 * toInteger (minBound `asTypeOf` n))) (toInteger n)

-- | Formats an integer. Unsigned conversions of a negative one need a size modifier.
formatInteger :: Integer -> FieldFormatter
formatInteger = formatIntegral Nothing

-- | The first argument is what the type adds to a negative number to make it unsigned.
formatIntegral :: Maybe Integer -> Integer -> FieldFormatter
formatIntegral typeModulus n original = case fmtChar field of
  'd' -> signed
  'i' -> signed
  'u' -> pad field "" (unsigned 10)
  'b' -> pad field (marker "0b") (unsigned 2)
  'o' -> pad field (if "0" `isPrefixOf` unsigned 8 then "" else marker "0") (unsigned 8)
  'x' -> pad field (marker "0x") (unsigned 16)
  'X' -> pad field (marker "0X") (map toUpper (unsigned 16))
  'c' | isCharacter -> pad field "" [chr (fromInteger n)]
      | otherwise -> perror "illegal char conversion"
  letter -> errorBadFormat letter
  where
    precision = fmtPrecision original
    field = vFmt 'd' $ case fmtAdjust original of
      Just ZeroPad | isJust precision -> original {fmtAdjust = Nothing}
      _ -> original
    isCharacter = n >= 0 && n <= 0x10ffff && isNothing precision && null (fmtModifiers field)
    signed = padSigned field (n < 0) (atPrecision (show (abs n)))
    unsigned base = atPrecision (showIntAtBase base intToDigit (if n < 0 then n + modulus else n) "")
    modulus = case fmtModifiers field of
      "" -> fromMaybe errorBadArgument typeModulus
      size -> maybe (perror "unknown format modifier") (2 ^) (lookup size sizes)
    marker text = if fmtAlternate field && n /= 0 then text else ""
    atPrecision digits = case precision of
      Just 0 | n == 0 -> ""
      Just least -> replicate (least - length digits) '0' ++ digits
      Nothing -> digits

-- | Formats a floating-point number.
formatRealFloat :: RealFloat a => a -> FieldFormatter
formatRealFloat x field = case inCase (shower (fmtPrecision field) x "") of
  '-' : digits -> padSigned field True digits
  digits -> padSigned field False digits
  where
    letter = fmtChar (vFmt 'g' field)
    inCase = if isUpper letter then map toUpper else id
    shower = case toLower letter of
      'e' -> showEFloat
      'f' -> if fmtAlternate field then showFFloatAlt else showFFloat
      'g' -> if fmtAlternate field then showGFloatAlt else showGFloat
      _ -> errorBadFormat letter

padSigned :: FieldFormat -> Bool -> String -> ShowS
padSigned field negative = pad field $ case fmtSign field of
  _ | negative -> "-"
  Just SignPlus -> "+"
  Just SignSpace -> " "
  Nothing -> ""

-- | Fills a field. Zeros go between the prefix and the body.
pad :: FieldFormat -> String -> String -> ShowS
pad field prefix body rest = case fmtAdjust field of
  Just LeftAdjust -> prefix ++ body ++ filler ' ' ++ rest
  Just ZeroPad -> prefix ++ filler '0' ++ body ++ rest
  Nothing -> filler ' ' ++ prefix ++ body ++ rest
  where
    filler = replicate (maybe 0 (subtract (length prefix + length body)) (fmtWidth field))

-- | Raises an error that names 'printf'.
perror :: String -> a
perror problem = errorWithoutStackTrace ("printf: " ++ problem)

-- | The letter does not suit the argument.
errorBadFormat :: Char -> a
errorBadFormat letter = perror ("bad formatting char " ++ show letter)

-- | The format string ended too soon.
errorShortFormat :: a
errorShortFormat = perror "formatting string ended prematurely"

-- | There are too few arguments.
errorMissingArgument :: a
errorMissingArgument = perror "argument list ended prematurely"

-- | The argument does not suit the conversion.
errorBadArgument :: a
errorBadArgument = perror "bad argument"
