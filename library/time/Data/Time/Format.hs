-- | Writing and reading dates and times after a format with the directives of C's @strftime@.
module Data.Time.Format
  ( FormatTime, formatTime, ParseTime, parseTimeM, parseTimeOrError, readSTime, readPTime
  , TimeLocale (..), defaultTimeLocale, iso8601DateFormat, rfc822DateFormat
  ) where

import Control.Applicative (Alternative (empty), (<|>))
import Control.Monad
import Data.Char
import Data.Fixed
import Data.Foldable (asum)
import Data.Maybe
import Data.Time.Calendar
import Data.Time.Clock.Internal
import Data.Time.Clock.POSIX
import Data.Time.Digits
import Data.Time.LocalTime
import Text.ParserCombinators.ReadP

-- | The names and the usual formats of a language. Days start from Sunday; each name is in full and cut short.
data TimeLocale = TimeLocale
  { wDays :: [(String, String)]
  , months :: [(String, String)]
  , amPm :: (String, String)
  , dateTimeFmt, dateFmt, timeFmt, time12Fmt :: String
  , knownTimeZones :: [TimeZone]
  }
  deriving (Eq, Ord, Show)

-- | American English.
defaultTimeLocale :: TimeLocale
defaultTimeLocale = TimeLocale
  { wDays = abbreviated "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
  , months = abbreviated "January February March April May June July August September October November December"
  , amPm = ("AM", "PM")
  , dateTimeFmt = "%a %b %e %H:%M:%S %Z %Y"
  , dateFmt = "%m/%d/%y"
  , timeFmt = "%H:%M:%S"
  , time12Fmt = "%I:%M:%S %p"
  , knownTimeZones = TimeZone 0 False "UT" : TimeZone 0 False "GMT" : concat (zipWith zones "ECMP" [-300, -360 ..])
  }
  where
    abbreviated = map (\name -> (name, take 3 name)) . words
    zones letter minutes = [TimeZone minutes False (letter : "ST"), TimeZone (minutes + 60) True (letter : "DT")]

-- | The format of a date in ISO 8601, with a format of the time if one is given.
iso8601DateFormat :: Maybe String -> String
iso8601DateFormat time = "%Y-%m-%d" ++ maybe "" ('T' :) time

-- | The format of dates in e-mail.
rfc822DateFormat :: String
rfc822DateFormat = "%a, %_d %b %Y %H:%M:%S %Z"

-- | A literal character, or a directive with its modifiers.
data Token = Literal Char | Directive String Char

tokens :: TimeLocale -> String -> [Token]
tokens locale ('%' : format) | (modifiers, letter : rest) <- span (`elem` "-_^#E0123456789") format =
  case lookup letter shorthands of
    Just longhand -> tokens locale (longhand ++ rest)
    Nothing -> maybe (Directive modifiers letter) Literal (lookup letter (zip "%tn" "%\t\n")) : tokens locale rest
  where
    shorthands =
      [ ('c', dateTimeFmt locale), ('x', dateFmt locale), ('X', timeFmt locale), ('r', time12Fmt locale)
      , ('D', "%m/%d/%y"), ('F', "%Y-%m-%d"), ('R', "%H:%M"), ('T', "%H:%M:%S")
      ]
tokens locale (c : rest) = Literal c : tokens locale rest
tokens _ [] = []

-- | The parts that a value has.
data Parts = Parts (Maybe Day) (Maybe TimeOfDay) (Maybe TimeZone)

-- | Dates and times that can be formatted.
class FormatTime t where
  partsOf :: t -> Parts

instance FormatTime Day where partsOf day = Parts (Just day) Nothing Nothing
instance FormatTime TimeOfDay where partsOf time = Parts Nothing (Just time) Nothing
instance FormatTime TimeZone where partsOf = Parts Nothing Nothing . Just
instance FormatTime LocalTime where partsOf (LocalTime day time) = Parts (Just day) (Just time) Nothing
instance FormatTime ZonedTime where
  partsOf (ZonedTime (LocalTime day time) zone) = Parts (Just day) (Just time) (Just zone)
instance FormatTime UTCTime where partsOf = partsOf . utcToZonedTime utc

-- | What a directive stands for: a number with its usual filler and width, a name, or the digits of a fraction.
data Field = Number Char Int Integer | Name String | Fraction Bool Pico

-- | Writes a value after a format. A directive that does not apply to it is left as it is.
formatTime :: FormatTime t => TimeLocale -> String -> t -> String
formatTime locale format value = concatMap write (tokens locale format)
  where
    Parts day time zone = partsOf value
    write (Literal c) = [c]
    write (Directive modifiers letter) = maybe ('%' : modifiers ++ [letter]) (render modifiers) $ asum
      [ day >>= dayField locale letter
      , time >>= timeField locale letter
      , zone >>= zoneField ('E' `elem` modifiers) letter
      , guard (letter == 's') >> epochField <$> (ZonedTime <$> (LocalTime <$> day <*> time) <*> zone)
      ]
    epochField = Number '0' 1 . floor . utcTimeToPOSIXSeconds . zonedTimeToUTC

render :: String -> Field -> String
render modifiers field = case field of
  Number usual width n
    | '-' `elem` flags -> show n
    | null flags && usual == '?' -> padded '0' (fromMaybe 1 asked) n
    | otherwise -> padded (filler (if usual == '?' then '0' else usual)) (fromMaybe width asked) n
  Name name -> replicate (fromMaybe 0 asked - length name) (filler ' ') ++ map recase name
  Fraction withPoint second ->
    let shown = drop 1 (dropWhile (/= '.') (showFixed withPoint second))
        kept = maybe shown (`take` (shown ++ repeat '0')) asked
     in ['.' | withPoint, not (null kept)] ++ kept
  where
    (flags, size) = span (`elem` "-_^#0") (filter (/= 'E') modifiers)
    asked = listToMaybe (map fst (reads size))
    filler usual = fromMaybe usual (lookup '_' fillers <|> lookup '0' fillers)
    fillers = [(flag, if flag == '_' then ' ' else '0') | flag <- flags]
    recase
      | '^' `elem` flags = toUpper
      | '#' `elem` flags = toLower
      | otherwise = id

counted :: Char -> Int -> Int -> Field
counted filler width = Number filler width . toInteger

-- | A filler of @?@ pads only on request.
dayField :: TimeLocale -> Char -> Day -> Maybe Field
dayField locale letter date = lookup letter
  [ ('Y', Number '?' 4 year), ('y', Number '0' 2 (year `mod` 100)), ('C', Number '?' 2 (year `div` 100))
  , ('B', Name (fst monthNames)), ('b', Name (snd monthNames)), ('h', Name (snd monthNames)), ('m', counted '0' 2 month)
  , ('d', counted '0' 2 day), ('e', counted ' ' 2 day), ('j', counted '0' 3 (ordinal date))
  , ('A', Name (fst dayNames)), ('a', Name (snd dayNames))
  , ('u', counted '0' 1 weekday), ('w', counted '0' 1 fromSunday)
  , ('U', counted '0' 2 ((ordinal date + 6 - fromSunday) `quot` 7))
  , ('W', counted '0' 2 ((ordinal date + 7 - weekday) `quot` 7))
  , ('V', counted '0' 2 ((ordinal thursday + 6) `quot` 7))
  , ('G', Number '?' 4 (yearOf thursday)), ('g', Number '0' 2 (yearOf thursday `mod` 100))
  ]
  where
    (year, month, day) = toGregorian date
    monthNames = months locale !! (month - 1)
    weekday = fromEnum (dayOfWeek date)
    fromSunday = weekday `rem` 7
    dayNames = wDays locale !! fromSunday
    -- A week of ISO 8601 belongs to the year of its Thursday.
    thursday = addDays (toInteger (4 - weekday)) date
    yearOf it = case toGregorian it of (n, _, _) -> n
    ordinal it = fromInteger (diffDays it (fromGregorian (yearOf it) 1 1)) + 1

timeField :: TimeLocale -> Char -> TimeOfDay -> Maybe Field
timeField locale letter (TimeOfDay hour minute second) = lookup letter
  [ ('H', counted '0' 2 hour), ('k', counted ' ' 2 hour), ('I', counted '0' 2 onDial), ('l', counted ' ' 2 onDial)
  , ('p', Name half), ('P', Name (map toLower half)), ('M', counted '0' 2 minute), ('S', Number '0' 2 (floor second))
  , ('q', Fraction False second), ('Q', Fraction True second)
  ]
  where
    onDial = (hour - 1) `mod` 12 + 1
    half = (if hour < 12 then fst else snd) (amPm locale)

zoneField :: Bool -> Char -> TimeZone -> Maybe Field
zoneField withColon letter zone = Name <$> lookup letter [('z', offset), ('Z', if null name then offset else name)]
  where
    name = timeZoneName zone
    offset = case splitAt 3 (timeZoneOffsetString zone) of (hours, minutes) -> hours ++ [':' | withColon] ++ minutes

-- | What has been read so far.
data Reading = Reading
  { readYear :: Integer
  , readMonth, readDay, readHour, readMinute :: Int
  , readOrdinal :: Maybe Integer
  , readSecond :: Pico
  , readZone :: TimeZone
  , readEpoch :: Maybe Integer
  }

-- | Dates and times that can be parsed. A part that the format lacks is that of the start of 1970 in UTC.
class ParseTime t where
  fromZoned :: ZonedTime -> t

instance ParseTime ZonedTime where fromZoned = id
instance ParseTime UTCTime where fromZoned = zonedTimeToUTC
instance ParseTime TimeZone where fromZoned = zonedTimeZone
instance ParseTime LocalTime where fromZoned = zonedTimeToLocalTime
instance ParseTime Day where fromZoned = localDay . fromZoned
instance ParseTime TimeOfDay where fromZoned = localTimeOfDay . fromZoned

-- | Reads a whole string after a format, allowing white space around it or not.
parseTimeM :: (MonadFail m, ParseTime t) => Bool -> TimeLocale -> String -> String -> m t
parseTimeM spaces locale format input = case readP_to_S whole input of
  [(value, _)] -> pure value
  [] -> fail ("parseTimeM: no parse of " ++ show input)
  _ -> fail ("parseTimeM: multiple parses of " ++ show input)
  where
    whole = readPTime spaces locale format <* when spaces skipSpaces <* eof

-- | 'parseTimeM' that throws.
parseTimeOrError :: ParseTime t => Bool -> TimeLocale -> String -> String -> t
parseTimeOrError spaces locale format input =
  fromMaybe (errorWithoutStackTrace ("parseTimeOrError: no parse of " ++ show input))
    (parseTimeM spaces locale format input)

-- | Reads the front of a string after a format, allowing white space before it or not.
readSTime :: ParseTime t => Bool -> TimeLocale -> String -> ReadS t
readSTime spaces locale = readP_to_S . readPTime spaces locale

-- | 'readSTime' as a parser.
readPTime :: ParseTime t => Bool -> TimeLocale -> String -> ReadP t
readPTime spaces locale format = do
  when spaces skipSpaces
  let start = Reading 1970 1 1 0 0 Nothing 0 (minutesToTimeZone 0) Nothing
  reading <- foldM (readToken locale) start (tokens locale format)
  maybe empty (pure . fromZoned) (complete reading)

complete :: Reading -> Maybe ZonedTime
complete (Reading year month day hour minute ordinal second zone sinceEpoch) = case sinceEpoch of
  Just seconds -> Just (utcToZonedTime zone (posixSecondsToUTCTime (NominalDiffTime (fromInteger seconds + second))))
  Nothing -> (`ZonedTime` zone) <$> (LocalTime <$> date <*> makeTimeOfDayValid hour minute second)
  where
    date = case ordinal of
      Just n -> addDays (n - 1) (fromGregorian year 1 1) <$ guard (n >= 1 && n <= if isLeapYear year then 366 else 365)
      Nothing -> fromGregorianValid year month day

readToken :: TimeLocale -> Reading -> Token -> ReadP Reading
readToken _ now (Literal c) = now <$ if isSpace c then munch1 isSpace else anyCase [c]
readToken locale now (Directive modifiers letter) = case letter of
  'Y' -> (\n -> now {readYear = n}) <$> signedNumber (if '0' `elem` modifiers then digits 4 else number)
  'y' -> (\n -> now {readYear = n + if n < 69 then 2000 else 1900}) <$> numeric 2
  'j' -> (\n -> now {readOrdinal = Just n}) <$> numeric 3
  'm' -> setMonth <$> numeric 2
  'B' -> setMonth <$> among fst (months locale)
  'M' -> (\n -> now {readMinute = n}) <$> numeric 2
  'S' -> addSeconds <$> numeric 2
  'q' -> addSeconds <$> decimals
  'Q' -> (addSeconds <$> (char '.' *> decimals)) <++ pure now
  's' -> (\n -> now {readEpoch = Just n}) <$> signedNumber number
  'A' -> now <$ among fst (wDays locale)
  'a' -> now <$ among snd (wDays locale)
  'z' -> setZone <$> readS_to_P reads
  'Z' -> (setZone <$> (readS_to_P reads <++ asum (map named (knownTimeZones locale)))) <++ pure now
  _
    | letter `elem` "bh" -> setMonth <$> among snd (months locale)
    | letter `elem` "de" -> (\n -> now {readDay = n}) <$> numeric 2
    | letter `elem` "HkIl" -> (\n -> now {readHour = n}) <$> numeric 2
    | letter `elem` "pP" ->
        (\n -> now {readHour = readHour now `rem` 12 + 12 * (n - 1)}) <$> among ($ amPm locale) [fst, snd]
    | otherwise -> empty
  where
    numeric :: Num a => Int -> ReadP a
    numeric width = if letter `elem` "ekl" || any (`elem` "-_") modifiers then skipSpaces *> number else digits width
    signedNumber magnitude = option id (negate <$ char '-') <*> magnitude
    named zone = zone <$ anyCase (timeZoneName zone)
    setMonth n = now {readMonth = n}
    setZone zone = now {readZone = zone}
    addSeconds n = now {readSecond = readSecond now + n}

-- | The number, from 1 on, of the entry whose name comes next.
among :: (a -> String) -> [a] -> ReadP Int
among name entries = asum [n <$ anyCase (name entry) | (n, entry) <- zip [1 ..] entries]

anyCase :: String -> ReadP String
anyCase = traverse (\c -> satisfy ((== toUpper c) . toUpper))
