-- | Reading dates, times and spans after a format.
module Data.Time.Format.Read (ParseTime, parseTimeM, parseTimeOrError, readSTime, readPTime, parseTime, readTime, readsTime) where

import Control.Applicative (Alternative (empty))
import Control.Monad
import Data.Char
import Data.Fixed
import Data.Foldable (asum)
import Data.Maybe
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock.Internal
import Data.Time.Clock.POSIX
import Data.Time.Digits
import Data.Time.Format.Locale
import Data.Time.LocalTime
import Text.ParserCombinators.ReadP

-- | What has been read so far.
data Reading = Reading
  { readYear :: Integer
  , readMonth, readDay, readHour, readMinute :: Int
  , readWeekday :: Int
  , readDate :: Reading -> Maybe Day
  -- ^ How the parts make a date: by month, by day of the year or by week.
  , readSecond :: Pico
  , readZone :: TimeZone
  , readEpoch :: Maybe Integer
  }

-- | Values that can be parsed. A part that the format lacks is that of the start of 1970 in UTC.
class ParseTime t where
  parser :: TimeLocale -> String -> ReadP t

instance ParseTime ZonedTime where
  parser locale format = foldM (readToken locale) start (tokens True locale format) >>= maybe empty pure . complete
    where
      start = Reading 1970 1 1 0 0 4 (\it -> fromGregorianValid (readYear it) (readMonth it) (readDay it)) 0 (minutesToTimeZone 0) Nothing

instance ParseTime UTCTime where parser = through zonedTimeToUTC
instance ParseTime TimeZone where parser = through zonedTimeZone
instance ParseTime LocalTime where parser = through zonedTimeToLocalTime
instance ParseTime Day where parser = through localDay
instance ParseTime TimeOfDay where parser = through localTimeOfDay
instance ParseTime UniversalTime where parser = through (localTimeToUT1 0)

instance ParseTime CalendarDiffTime where
  parser locale = fmap mconcat . mapM spanToken . tokens False locale

instance ParseTime CalendarDiffDays where parser = through (\(CalendarDiffTime count time) -> CalendarDiffDays count (time `div'` 86400))
instance ParseTime NominalDiffTime where parser = through ctTime
instance ParseTime DiffTime where parser = through (realToFrac . ctTime)

through :: ParseTime a => (a -> b) -> TimeLocale -> String -> ReadP b
through convert locale = fmap convert . parser locale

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
readPTime spaces locale format = when spaces skipSpaces >> parser locale format

-- | 'parseTimeM' that allows white space.
parseTime :: ParseTime t => TimeLocale -> String -> String -> Maybe t
parseTime = parseTimeM True

-- | 'parseTimeOrError' that allows white space.
readTime :: ParseTime t => TimeLocale -> String -> String -> t
readTime = parseTimeOrError True

-- | 'readSTime' that allows white space.
readsTime :: ParseTime t => TimeLocale -> String -> ReadS t
readsTime = readSTime True

complete :: Reading -> Maybe ZonedTime
complete it@Reading {readZone = zone, readSecond = second} = case readEpoch it of
  Just seconds -> Just (utcToZonedTime zone (posixSecondsToUTCTime (NominalDiffTime (fromInteger seconds + second))))
  Nothing -> (`ZonedTime` zone) <$> (LocalTime <$> readDate it it <*> makeTimeOfDayValid (readHour it) (readMinute it) second)

literal :: Char -> ReadP ()
literal c = void (if isSpace c then munch1 isSpace else anyCase [c])

signedNumber :: Num a => ReadP a -> ReadP a
signedNumber magnitude = option id (negate <$ char '-') <*> magnitude

spanToken :: Token -> ReadP CalendarDiffTime
spanToken (Literal c) = mempty <$ literal c
spanToken (Directive modifiers letter) = asum
  [ (\n -> CalendarDiffTime (unit * n) 0) <$> signedNumber number | (it, unit) <- zip "ybB" [12, 1, 1], it == letter ] +++ asum
  [ calendarTimeTime . NominalDiffTime . (unit *) <$> signedNumber amount
  | (it, unit) <- zip "wdDhHmMsS" [604800, 86400, 86400, 3600, 3600, 60, 60, 1, 1], it == letter ]
  where
    whole = if letter `elem` "HMS" && '-' `notElem` modifiers then digits 2 else number
    amount = if 'E' `elem` modifiers then liftM2 (+) whole ((char '.' *> decimals) <++ pure 0) else whole

readToken :: TimeLocale -> Reading -> Token -> ReadP Reading
readToken _ now (Literal c) = now <$ literal c
readToken locale now (Directive modifiers letter) = case letter of
  'j' -> (\n -> now {readDate = \it -> fromOrdinalDateValid (readYear it) n}) <$> numeric 3
  'V' -> byWeek fromWeekDateValid id
  'W' -> byWeek fromMondayStartWeekValid id
  'U' -> byWeek fromSundayStartWeekValid (`rem` 7)
  'u' -> setWeekday <$> mfilter (`elem` [1 .. 7]) (digits 1)
  'w' -> setWeekday <$> mfilter (<= 6) (digits 1)
  'm' -> setMonth <$> numeric 2
  'B' -> setMonth <$> among fst (months locale)
  'M' -> (\n -> now {readMinute = n}) <$> numeric 2
  'S' -> addSeconds <$> numeric 2
  'q' -> addSeconds <$> decimals
  'Q' -> (addSeconds <$> (char '.' *> decimals)) <++ pure now
  's' -> (\n -> now {readEpoch = Just n}) <$> signedNumber number
  'A' -> setWeekday . pred <$> among fst (wDays locale)
  'a' -> setWeekday . pred <$> among snd (wDays locale)
  'z' -> setZone <$> readS_to_P reads
  'Z' -> (setZone <$> (readS_to_P reads <++ asum (map named (knownTimeZones locale)))) <++ pure now
  _
    | letter `elem` "YG" -> (\n -> now {readYear = n}) <$> signedNumber (if '0' `elem` modifiers then digits 4 else skipSpaces *> number)
    | letter `elem` "yg" -> (\n -> now {readYear = n + if n < 69 then 2000 else 1900}) <$> numeric 2
    | letter `elem` "bh" -> setMonth <$> among snd (months locale)
    | letter `elem` "de" -> (\n -> now {readDay = n}) <$> numeric 2
    | letter `elem` "HkIl" -> (\n -> now {readHour = n}) <$> numeric 2
    | letter `elem` "pP" ->
        (\n -> now {readHour = readHour now `rem` 12 + 12 * (n - 1)}) <$> among ($ amPm locale) [fst, snd]
    | otherwise -> empty
  where
    numeric :: Num a => Int -> ReadP a
    numeric width = if letter `elem` "ekl" || any (`elem` "-_") modifiers then skipSpaces *> number else digits width
    named zone = zone <$ anyCase (timeZoneName zone)
    byWeek make weekday = (\n -> now {readDate = \it -> make (readYear it) n (weekday (readWeekday it))}) <$> numeric 2
    setWeekday n = now {readWeekday = (n - 1) `mod` 7 + 1}
    setMonth n = now {readMonth = n}
    setZone zone = now {readZone = zone}
    addSeconds n = now {readSecond = readSecond now + n}

-- | The number, from 1 on, of the entry whose name comes next.
among :: (a -> String) -> [a] -> ReadP Int
among name entries = asum [n <$ anyCase (name entry) | (n, entry) <- zip [1 ..] entries]

anyCase :: String -> ReadP String
anyCase = traverse (\c -> satisfy ((== toUpper c) . toUpper))
