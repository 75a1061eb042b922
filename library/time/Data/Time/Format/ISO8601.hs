-- | The formats of ISO 8601, each of which both writes and reads.
module Data.Time.Format.ISO8601
  ( Format (formatShowM, formatReadP), formatShow, formatParseM, ISO8601 (..), iso8601Show, iso8601ParseM
  , FormatExtension (..), formatReadPExtension, parseFormatExtension
  , calendarFormat, yearMonthFormat, yearFormat, centuryFormat, ordinalDateFormat, weekDateFormat, yearWeekFormat
  , expandedCalendarFormat, expandedYearMonthFormat, expandedYearFormat, expandedCenturyFormat
  , expandedOrdinalDateFormat, expandedWeekDateFormat, expandedYearWeekFormat
  , timeOfDayFormat, hourMinuteFormat, hourFormat, withTimeDesignator, withUTCDesignator, timeOffsetFormat
  , timeOfDayAndOffsetFormat, localTimeFormat, zonedTimeFormat, utcTimeFormat, dayAndTimeFormat, timeAndOffsetFormat
  , durationDaysFormat, durationTimeFormat, alternativeDurationDaysFormat, alternativeDurationTimeFormat
  , intervalFormat, recurringIntervalFormat
  ) where

import Control.Monad
import Data.Fixed
import Data.Maybe
import Data.Time.Calendar
import Data.Time.Calendar.OrdinalDate
import Data.Time.Calendar.WeekDate
import Data.Time.Clock
import Data.Time.Digits
import Data.Time.LocalTime
import Text.ParserCombinators.ReadP

-- | A way to write some values of a type, and to read them.
data Format t = Format {formatShowM :: t -> Maybe String, formatReadP :: ReadP t}

-- | Writes a value that the format can hold.
formatShow :: Format t -> t -> String
formatShow format = fromMaybe (error "formatShow: bad value") . formatShowM format

-- | Reads a whole string.
formatParseM :: MonadFail m => Format t -> String -> m t
formatParseM = parseWhole . formatReadP

parseWhole :: MonadFail m => ReadP t -> String -> m t
parseWhole parser input = case readP_to_S (parser <* eof) input of
  [(value, _)] -> pure value
  [] -> fail ("no parse of " ++ show input)
  _ -> fail ("multiple parses of " ++ show input)

-- | With separators, or without.
data FormatExtension = ExtendedFormat | BasicFormat

-- | Reads with separators or without.
formatReadPExtension :: (FormatExtension -> Format t) -> ReadP t
formatReadPExtension format = formatReadP (format ExtendedFormat) +++ formatReadP (format BasicFormat)

-- | Reads a whole string, with separators or without.
parseFormatExtension :: MonadFail m => (FormatExtension -> Format t) -> String -> m t
parseFormatExtension = parseWhole . formatReadPExtension

-- * Combining

infixr 6 &

partial :: (a -> Maybe b) -> (b -> Maybe a) -> Format a -> Format b
partial to from (Format write parser) = Format (from >=> write) (parser >>= maybe pfail pure . to)

total :: (a -> b) -> (b -> a) -> Format a -> Format b
total to from = partial (Just . to) (Just . from)

(&) :: Format a -> Format b -> Format (a, b)
first & second = Format (\(a, b) -> liftM2 (++) (formatShowM first a) (formatShowM second b)) (liftM2 (,) (formatReadP first) (formatReadP second))

prefixed, suffixed :: String -> Format a -> Format a
prefixed mark (Format write parser) = Format (fmap (mark ++) . write) (string mark *> parser)
suffixed mark (Format write parser) = Format (fmap (++ mark) . write) (parser <* string mark)

dash, colon :: FormatExtension -> Format a -> Format a
dash ExtendedFormat = prefixed "-"
dash BasicFormat = id
colon ExtendedFormat = prefixed ":"
colon BasicFormat = id

-- | Exactly that many digits.
fixed :: Integral a => Int -> Format a
fixed width = Format (\n -> padded '0' width n <$ guard (n >= 0 && toInteger n < 10 ^ width)) (digits width)

-- | With a minus if it is negative, and that mark if not.
signed :: (Ord a, Num a) => String -> Format a -> Format a
signed plus (Format write parser) =
  Format (\n -> ((if n < 0 then "-" else plus) ++) <$> write (abs n)) (((negate <$ char '-') +++ (id <$ string plus)) <*> parser)

natural :: Integral a => Format a
natural = Format (\n -> show (toInteger n) <$ guard (n >= 0)) number

withFraction :: Format Integer -> Format Pico
withFraction (Format write parser) = Format
  (\n -> (++ dropWhile (/= '.') (showFixed True n)) <$> write (floor n))
  (liftM2 (+) (fromInteger <$> parser) (option 0 (satisfy (`elem` ".,") *> decimals)))

-- * Dates

-- | A year of four digits, and its first two.
yearFormat, centuryFormat :: Format Integer
yearFormat = signed "" (fixed 4)
centuryFormat = signed "" (fixed 2)

-- | A year or a century with a sign and that many digits.
expandedYearFormat, expandedCenturyFormat :: Int -> Format Integer
expandedYearFormat = signed "+" . fixed
expandedCenturyFormat = expandedYearFormat

threeParts :: (Integer -> Int -> Int -> Maybe Day) -> (Day -> (Integer, Int, Int)) -> Format (Integer, (Int, Int)) -> Format Day
threeParts make split = partial (\(a, (b, c)) -> make a b c) (\date -> case split date of (a, b, c) -> Just (a, (b, c)))

byMonth, byOrdinal, byWeek :: Format Integer -> FormatExtension -> Format Day
byMonth year style = threeParts fromGregorianValid toGregorian (year & dash style (fixed 2) & dash style (fixed 2))
byOrdinal year style = partial (uncurry fromOrdinalDateValid) (Just . toOrdinalDate) (year & dash style (fixed 3))
byWeek year style = threeParts fromWeekDateValid toWeekDate (year & week style & dash style (fixed 1))

week :: FormatExtension -> Format Int
week style = dash style (prefixed "W" (fixed 2))

-- | @yyyy-mm-dd@, @yyyy-ddd@ and @yyyy-Www-d@.
calendarFormat, ordinalDateFormat, weekDateFormat :: FormatExtension -> Format Day
calendarFormat = byMonth yearFormat
ordinalDateFormat = byOrdinal yearFormat
weekDateFormat = byWeek yearFormat

-- | The same with 'expandedYearFormat'.
expandedCalendarFormat, expandedOrdinalDateFormat, expandedWeekDateFormat :: Int -> FormatExtension -> Format Day
expandedCalendarFormat = byMonth . expandedYearFormat
expandedOrdinalDateFormat = byOrdinal . expandedYearFormat
expandedWeekDateFormat = byWeek . expandedYearFormat

-- | @yyyy-mm@.
yearMonthFormat :: Format (Integer, Int)
yearMonthFormat = yearFormat & prefixed "-" (fixed 2)

-- | 'yearMonthFormat' with 'expandedYearFormat'.
expandedYearMonthFormat :: Int -> Format (Integer, Int)
expandedYearMonthFormat width = expandedYearFormat width & prefixed "-" (fixed 2)

-- | @yyyy-Www@.
yearWeekFormat :: FormatExtension -> Format (Integer, Int)
yearWeekFormat style = yearFormat & week style

-- | 'yearWeekFormat' with 'expandedYearFormat'.
expandedYearWeekFormat :: Int -> FormatExtension -> Format (Integer, Int)
expandedYearWeekFormat width style = expandedYearFormat width & week style

-- * Times

clockParts :: FormatExtension -> Format (Int, (Int, Pico))
clockParts style = fixed 2 & colon style (fixed 2) & colon style (withFraction (fixed 2))

-- | @hh:mm:ss@ and @hh:mm@. The last part may have a fraction.
timeOfDayFormat, hourMinuteFormat :: FormatExtension -> Format TimeOfDay
timeOfDayFormat = partial (\(h, (m, s)) -> makeTimeOfDayValid h m s) (\(TimeOfDay h m s) -> Just (h, (m, s))) . clockParts
hourMinuteFormat style = partial (\(h, m) -> withinDay (3600 * fromIntegral h + 60 * m)) split (fixed 2 & colon style (withFraction (fixed 2)))
  where
    split (TimeOfDay h m s) = Just (h, fromIntegral m + s / 60)

-- | @hh@, which may have a fraction.
hourFormat :: Format TimeOfDay
hourFormat = partial (withinDay . (* 3600)) (Just . (/ 3600) . realToFrac . timeOfDayToTime) (withFraction (fixed 2))

withinDay :: Pico -> Maybe TimeOfDay
withinDay seconds = timeToTimeOfDay (realToFrac seconds) <$ guard (seconds < 86400)

-- | With @T@ before it, or @Z@ after it.
withTimeDesignator, withUTCDesignator :: Format t -> Format t
withTimeDesignator = prefixed "T"
withUTCDesignator = suffixed "Z"

-- | A sign and @hh:mm@.
timeOffsetFormat :: FormatExtension -> Format TimeZone
timeOffsetFormat style =
  total minutesToTimeZone timeZoneMinutes (signed "+" (total (\(h, m) -> 60 * h + m) (`quotRem` 60) (fixed 2 & colon style (fixed 2))))

-- | A time and an offset.
timeAndOffsetFormat :: Format t -> FormatExtension -> Format (t, TimeZone)
timeAndOffsetFormat time style = time & timeOffsetFormat style

-- | 'timeOfDayFormat' and an offset.
timeOfDayAndOffsetFormat :: FormatExtension -> Format (TimeOfDay, TimeZone)
timeOfDayAndOffsetFormat style = timeAndOffsetFormat (timeOfDayFormat style) style

-- | A day, @T@ and a time.
dayAndTimeFormat :: Format Day -> Format time -> Format (Day, time)
dayAndTimeFormat day time = day & withTimeDesignator time

-- | A day, @T@ and a time of day.
localTimeFormat :: Format Day -> Format TimeOfDay -> Format LocalTime
localTimeFormat day = total (uncurry LocalTime) (\(LocalTime date time) -> (date, time)) . dayAndTimeFormat day

-- | 'localTimeFormat' and an offset.
zonedTimeFormat :: Format Day -> Format TimeOfDay -> FormatExtension -> Format ZonedTime
zonedTimeFormat day time = total (uncurry ZonedTime) (\(ZonedTime local zone) -> (local, zone)) . timeAndOffsetFormat (localTimeFormat day time)

-- | 'localTimeFormat' and @Z@.
utcTimeFormat :: Format Day -> Format TimeOfDay -> Format UTCTime
utcTimeFormat day = total (localTimeToUTC utc) (utcToLocalTime utc) . withUTCDesignator . localTimeFormat day

-- * Spans

-- | A number and its unit, or nothing for zero.
unit :: (Eq a, Num a) => String -> Format a -> Format a
unit mark amount = zeroAs "" (suffixed mark amount)

zeroAs :: (Eq a, Num a) => String -> Format a -> Format a
zeroAs text (Format write parser) = Format (\n -> if n == 0 then Just text else write n) ((0 <$ string text) +++ parser)

orZero :: (Eq a, Monoid a) => Format a -> Format a
orZero format = prefixed "P" format {formatShowM = \it -> if it == mempty then Just "0D" else formatShowM format it}

spanOfDays :: Format CalendarDiffDays
spanOfDays = total (\(y, (m, (w, d))) -> CalendarDiffDays (12 * y + m) (7 * w + d)) split $
  unit "Y" natural & unit "M" natural & unit "W" natural & unit "D" natural
  where
    split (CalendarDiffDays months days) = (months `quot` 12, (months `rem` 12, (0, days)))

withClock :: Format CalendarDiffDays -> Format (Int, (Int, Pico)) -> Format CalendarDiffTime
withClock days clock = total joined split (days & clock)
  where
    joined (date, (h, (m, s))) = calendarTimeDays date <> calendarTimeTime (daysAndTimeOfDayToTime 0 (TimeOfDay h m s))
    split (CalendarDiffTime months time) = case timeToDaysAndTimeOfDay time of
      (whole, TimeOfDay h m s) -> (CalendarDiffDays months whole, (h, (m, s)))

-- | @PnYnMnD@, without the parts that are zero.
durationDaysFormat :: Format CalendarDiffDays
durationDaysFormat = orZero spanOfDays

-- | @PnYnMnDTnHnMnS@, without the parts that are zero.
durationTimeFormat :: Format CalendarDiffTime
durationTimeFormat = orZero . withClock spanOfDays $
  Format (\parts -> if parts == none then Just "" else formatShowM clock parts) (pure none +++ formatReadP clock)
  where
    none = (0, (0, 0))
    clock = withTimeDesignator (unit "H" natural & unit "M" natural & unit "S" (withFraction natural))

-- | @Pyyyy-mm-dd@.
alternativeDurationDaysFormat :: FormatExtension -> Format CalendarDiffDays
alternativeDurationDaysFormat style = prefixed "P" (total joined split (fixed 4 & dash style (upTo 12) & dash style (upTo 30)))
  where
    upTo limit = let check = mfilter (<= limit) . Just in partial check check (fixed 2)
    joined (y, (m, d)) = CalendarDiffDays (12 * y + m) d
    split (CalendarDiffDays months days) = (months `quot` 12, (months `rem` 12, days))

-- | @Pyyyy-mm-ddThh:mm:ss@.
alternativeDurationTimeFormat :: FormatExtension -> Format CalendarDiffTime
alternativeDurationTimeFormat style = withClock (alternativeDurationDaysFormat style) (withTimeDesignator (clockParts style))

-- | Two values with a slash between.
intervalFormat :: Format a -> Format b -> Format (a, b)
intervalFormat first second = first & prefixed "/" second

-- | @R@, a count, and an interval.
recurringIntervalFormat :: Format a -> Format b -> Format (Int, a, b)
recurringIntervalFormat first second = total (\(n, (a, b)) -> (n, a, b)) (\(n, a, b) -> (n, (a, b))) $
  intervalFormat (prefixed "R" natural) (intervalFormat first second)

-- | Types with a usual format.
class ISO8601 t where
  iso8601Format :: Format t

instance ISO8601 Day where iso8601Format = calendarFormat ExtendedFormat
instance ISO8601 TimeOfDay where iso8601Format = timeOfDayFormat ExtendedFormat
instance ISO8601 TimeZone where iso8601Format = timeOffsetFormat ExtendedFormat
instance ISO8601 LocalTime where iso8601Format = localTimeFormat iso8601Format iso8601Format
instance ISO8601 ZonedTime where iso8601Format = zonedTimeFormat iso8601Format iso8601Format ExtendedFormat
instance ISO8601 UTCTime where iso8601Format = utcTimeFormat iso8601Format iso8601Format
instance ISO8601 CalendarDiffDays where iso8601Format = durationDaysFormat
instance ISO8601 CalendarDiffTime where iso8601Format = durationTimeFormat

-- | Writes in the usual format.
iso8601Show :: ISO8601 t => t -> String
iso8601Show = formatShow iso8601Format

-- | Reads in the usual format.
iso8601ParseM :: (MonadFail m, ISO8601 t) => String -> m t
iso8601ParseM = formatParseM iso8601Format
