-- | Writing dates, times and spans after a format.
module Data.Time.Format.Write (FormatTime (formatCharacter), FormatOptions, formatTime) where

import Control.Applicative ((<|>))
import Control.Monad (guard)
import Data.Char
import Data.Fixed
import Data.List (find)
import Data.Maybe
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock
import Data.Time.Clock.POSIX
import Data.Time.Digits
import Data.Time.Format.Locale
import Data.Time.LocalTime
import Text.Read (readMaybe)

-- | What a directive stands for: whether it is padded unasked, its usual filler and width, and its text for a padding.
data Field = Field Bool Char Width (Padding -> String)

-- | A format may ask for more than the usual width. Only a fraction can be cut.
data Width = AtLeast Int | Usually Int

type Padding = Maybe (Char, Int)

-- | The directives of a value, by locale, whether the modifier @E@ is there, and letter.
type Fields = TimeLocale -> Bool -> Char -> Maybe Field

-- | The locale, and the modifiers of a directive.
data FormatOptions = FormatOptions TimeLocale String

-- | Values that can be formatted.
class FormatTime t where
  -- | How to write a letter's directive, given whether the modifier @E@ is there.
  formatCharacter :: Bool -> Char -> Maybe (FormatOptions -> t -> String)
  formatCharacter alternate letter =
    Just (\(FormatOptions locale modifiers) value -> maybe "" (render modifiers) (fieldsOf value locale alternate letter))

  fieldsOf :: t -> Fields
  fieldsOf _ _ _ _ = Nothing

  isSpan :: t -> Bool
  isSpan _ = False

-- | Writes a value after a format. A directive that does not apply to it gives nothing.
formatTime :: FormatTime t => TimeLocale -> String -> t -> String
formatTime locale format value = concatMap write (tokens (not (isSpan value)) locale format)
  where
    write (Literal c) = [c]
    write (Directive modifiers letter) =
      maybe "" (\writer -> writer (FormatOptions locale modifiers) value) (formatCharacter ('E' `elem` modifiers) letter)

render :: String -> Field -> String
render modifiers (Field unasked usualFiller usualWidth text) =
  map recase (text ((filler, width) <$ guard (isJust asked || maybe unasked (/= '-') flag)))
  where
    (flags, size) = span (`elem` "-_^#0") (filter (/= 'E') modifiers)
    flag = find (`elem` "-_0") flags
    asked = readMaybe size
    filler = maybe usualFiller (\c -> if c == '0' then '0' else ' ') flag
    width = case usualWidth of
      Usually usual -> fromMaybe usual asked
      AtLeast usual -> maybe usual (if flag == Just '-' then id else max usual) asked
    recase
      | '^' `elem` flags = toUpper
      | '#' `elem` flags = toLower
      | otherwise = id

showPadded :: Integral a => a -> Padding -> String
showPadded n = maybe (show (toInteger n)) (\(filler, width) -> padded filler width n)

-- | A number that is padded with zeros, with spaces, or only on request.
zeroed, spaced, plain :: Integral a => Int -> a -> Field
zeroed width = Field True '0' (AtLeast width) . showPadded
spaced width = Field True ' ' (AtLeast width) . showPadded
plain width = Field False '0' (AtLeast width) . showPadded

name :: String -> Field
name text = Field False ' ' (AtLeast 1) (maybe text (\(filler, width) -> replicate (width - length text) filler ++ text))

fraction :: Pico -> Padding -> String
fraction seconds = maybe shown (\(filler, width) -> take width (shown ++ repeat filler))
  where
    shown = drop 1 (dropWhile (/= '.') (showFixed True seconds))

pointed :: Pico -> Padding -> String
pointed seconds padding = case fraction seconds padding of
  "" -> ""
  shown -> '.' : shown

orElse :: Fields -> Fields -> Fields
orElse first second locale alternate letter = first locale alternate letter <|> second locale alternate letter

instance FormatTime DayOfWeek where
  fieldsOf day locale _ letter =
    lookup letter [('A', name full), ('a', name short), ('u', zeroed 1 (fromEnum day)), ('w', zeroed 1 fromSunday)]
    where
      fromSunday = fromEnum day `rem` 7
      (full, short) = wDays locale !! fromSunday

instance FormatTime Day where
  fieldsOf date = own `orElse` fieldsOf (dayOfWeek date)
    where
      (year, month, day) = toGregorian date
      (weekYear, week, _) = toWeekDate date
      own locale _ letter = let (full, short) = months locale !! (month - 1) in lookup letter
        [ ('Y', plain 4 year), ('y', zeroed 2 (year `mod` 100)), ('C', plain 2 (year `div` 100))
        , ('B', name full), ('b', name short), ('h', name short), ('m', zeroed 2 month)
        , ('d', zeroed 2 day), ('e', spaced 2 day), ('j', zeroed 3 (snd (toOrdinalDate date)))
        , ('U', zeroed 2 (fst (sundayStartWeek date))), ('W', zeroed 2 (fst (mondayStartWeek date))), ('V', zeroed 2 week)
        , ('G', plain 4 weekYear), ('g', zeroed 2 (weekYear `mod` 100)), ('f', plain 2 (weekYear `div` 100))
        ]

instance FormatTime TimeOfDay where
  fieldsOf (TimeOfDay hour minute second) locale _ letter = lookup letter
    [ ('H', zeroed 2 hour), ('k', spaced 2 hour), ('I', zeroed 2 onDial), ('l', spaced 2 onDial)
    , ('p', name half), ('P', name (map toLower half)), ('M', zeroed 2 minute), ('S', zeroed 2 (floor second :: Int))
    , ('q', Field True '0' (Usually 12) (fraction second)), ('Q', Field False '0' (Usually 12) (pointed second))
    ]
    where
      onDial = (hour - 1) `mod` 12 + 1
      half = (if hour < 12 then fst else snd) (amPm locale)

instance FormatTime TimeZone where
  fieldsOf (TimeZone minutes _ zoneName) _ withColon letter =
    lookup letter [('z', offset), ('Z', if null zoneName then offset else name zoneName)]
    where
      (hours, rest) = abs minutes `quotRem` 60
      offset = Field True '0' (AtLeast 4) $ \padding -> (if minutes < 0 then '-' else '+') :
        if withColon
          then showPadded hours (fmap (subtract 2) <$> padding) ++ ':' : padded '0' 2 rest
          else showPadded (100 * hours + rest) padding

instance FormatTime LocalTime where
  fieldsOf (LocalTime day time) = fieldsOf day `orElse` fieldsOf time

instance FormatTime ZonedTime where
  fieldsOf zoned@(ZonedTime time zone) = fieldsOf time `orElse` fieldsOf zone `orElse` \_ _ letter ->
    zeroed 1 (floor (utcTimeToPOSIXSeconds (zonedTimeToUTC zoned)) :: Integer) <$ guard (letter == 's')

instance FormatTime UTCTime where
  fieldsOf = fieldsOf . utcToZonedTime utc

instance FormatTime UniversalTime where
  fieldsOf = fieldsOf . ut1ToLocalTime 0

spanOfSeconds :: Pico -> Fields
spanOfSeconds seconds _ exact letter = lookup letter
  [ ('w', plain 1 (whole 604800)), ('d', plain 1 (whole 86400)), ('D', plain 1 (whole 86400 `rem` 7))
  , ('h', plain 1 (whole 3600)), ('H', plain 2 (whole 3600 `rem` 24)), ('m', plain 1 (whole 60)), ('M', plain 2 (whole 60 `rem` 60))
  , ('s', if exact then withFraction 0 seconds else plain 1 (whole 1))
  , ('S', if exact then withFraction 2 (seconds - 60 * fromInteger (whole 60)) else plain 2 (whole 1 `rem` 60))
  ]
  where
    whole unit = truncate seconds `quot` unit :: Integer
    withFraction width n = Field False '0' (AtLeast 12) $ \padding ->
      ['-' | n < 0] ++ showPadded (floor (abs n) :: Integer) ((width <$) <$> padding) ++ pointed n padding

spanOfMonths :: Integer -> Fields
spanOfMonths count _ _ letter = lookup letter [('y', plain 1 (count `quot` 12)), ('b', plain 1 count), ('B', plain 2 (count `rem` 12))]

instance FormatTime NominalDiffTime where
  fieldsOf = spanOfSeconds . realToFrac
  isSpan _ = True

instance FormatTime DiffTime where
  fieldsOf = spanOfSeconds . realToFrac
  isSpan _ = True

instance FormatTime CalendarDiffDays where
  fieldsOf (CalendarDiffDays count days) = spanOfMonths count `orElse` \_ _ letter ->
    lookup letter [('w', plain 1 (days `quot` 7)), ('d', plain 1 days), ('D', plain 1 (days `rem` 7))]
  isSpan _ = True

instance FormatTime CalendarDiffTime where
  fieldsOf (CalendarDiffTime count time) = spanOfMonths count `orElse` fieldsOf time
  isSpan _ = True
