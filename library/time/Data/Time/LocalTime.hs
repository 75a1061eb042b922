-- | Times of day and time zones.
module Data.Time.LocalTime
  ( TimeZone (..), timeZoneOffsetString, minutesToTimeZone, hoursToTimeZone, utc, getTimeZone, getCurrentTimeZone
  , TimeOfDay (..), midnight, midday, makeTimeOfDayValid, timeToTimeOfDay, timeOfDayToTime
  , LocalTime (..), addLocalTime, diffLocalTime, utcToLocalTime, localTimeToUTC
  , ZonedTime (..), utcToZonedTime, zonedTimeToUTC, getZonedTime, utcToLocalZonedTime
  , timeZoneOffsetString', utcToLocalTimeOfDay, localToUTCTimeOfDay, timeToDaysAndTimeOfDay, daysAndTimeOfDayToTime
  , dayFractionToTimeOfDay, timeOfDayToDayFraction, ut1ToLocalTime, localTimeToUT1
  , CalendarDiffTime (..), calendarTimeDays, calendarTimeTime, scaleCalendarDiffTime
  ) where

import Control.DeepSeq
import Control.Monad
import Data.Data (Data)
import Data.Fixed
import Data.Time.Calendar
import Data.Time.Clock.Internal
import Data.Time.Clock.POSIX
import Data.Time.Digits
import GHC.Bytes
import GHC.IO.Exception
import GHC.IO.NativeString
import GHC.Ptr
import Text.ParserCombinators.ReadP

-- | An offset from UTC in minutes, whether it is for summer only, and a name.
data TimeZone = TimeZone {timeZoneMinutes :: Int, timeZoneSummerOnly :: Bool, timeZoneName :: String}
  deriving (Eq, Ord, Data)

instance Show TimeZone where
  show zone = if null (timeZoneName zone) then timeZoneOffsetString zone else timeZoneName zone

instance Read TimeZone where
  readsPrec _ = readP_to_S $ skipSpaces *> ((utc <$ (string "UTC" +++ string "Z")) +++ offset)
    where
      offset = do
        sign <- (id <$ char '+') +++ (negate <$ char '-')
        hours <- digits 2 <* optional (char ':')
        minutesToTimeZone . sign . (60 * hours +) <$> digits 2

instance NFData TimeZone where
  rnf (TimeZone minutes summer name) = rnf (minutes, summer, name)

-- | The offset as a sign and four digits.
timeZoneOffsetString :: TimeZone -> String
timeZoneOffsetString = timeZoneOffsetString' (Just '0')

-- | 'timeZoneOffsetString' with another filler, or none.
timeZoneOffsetString' :: Maybe Char -> TimeZone -> String
timeZoneOffsetString' filler (TimeZone minutes _ _) =
  (if minutes < 0 then '-' else '+') : maybe show (`padded` 4) filler (100 * (abs minutes `quot` 60) + abs minutes `rem` 60)

-- | A zone without a name.
minutesToTimeZone, hoursToTimeZone :: Int -> TimeZone
minutesToTimeZone minutes = TimeZone minutes False ""
hoursToTimeZone = minutesToTimeZone . (* 60)

-- | Coordinated Universal Time.
utc :: TimeZone
utc = TimeZone 0 False "UTC"

-- | The system's zone at a moment.
getTimeZone :: UTCTime -> IO TimeZone
getTimeZone moment = do
  fields <- newPinnedBytes 24
  _ <- checked (withPinned fields (localZone (floor (utcTimeToPOSIXSeconds moment))))
  seconds <- readInt fields 0
  summer <- readInt fields 1
  name <- readInt fields 2
  TimeZone (seconds `div` 60) (summer > 0) <$> peekNativeString (nullPtr `plusPtr` name)

foreign import ccall unsafe "idler_local_zone" localZone :: Int -> Ptr () -> IO Int

-- | The system's zone now.
getCurrentTimeZone :: IO TimeZone
getCurrentTimeZone = getCurrentTime >>= getTimeZone

-- | Hours, minutes and seconds. A leap second is the 60th.
data TimeOfDay = TimeOfDay {todHour :: Int, todMin :: Int, todSec :: Pico}
  deriving (Eq, Ord, Data)

instance Show TimeOfDay where
  show (TimeOfDay hour minute second) =
    padded '0' 2 hour ++ ':' : padded '0' 2 minute ++ ':' : ['0' | second < 10] ++ showFixed True second

instance Read TimeOfDay where
  readsPrec _ = readP_to_S $ do
    hour <- skipSpaces *> digits 2
    minute <- char ':' *> digits 2
    second <- char ':' *> liftM2 (+) (digits 2) ((char '.' *> decimals) <++ pure 0)
    maybe pfail pure (makeTimeOfDayValid hour minute second)

instance NFData TimeOfDay where
  rnf (TimeOfDay !_ !_ !_) = ()

-- | Hour 0 and hour 12.
midnight, midday :: TimeOfDay
midnight = TimeOfDay 0 0 0
midday = TimeOfDay 12 0 0

-- | A time of day that exists.
makeTimeOfDayValid :: Int -> Int -> Pico -> Maybe TimeOfDay
makeTimeOfDayValid hour minute second =
  TimeOfDay hour minute second <$ guard (within 24 hour && within 60 minute && within 61 second)
  where
    within :: (Ord a, Num a) => a -> a -> Bool
    within limit n = n >= 0 && n < limit

-- | The time of day that long after midnight.
timeToTimeOfDay :: DiffTime -> TimeOfDay
timeToTimeOfDay (DiffTime seconds) =
  TimeOfDay (minutes `div` 60) (minutes `mod` 60) (seconds - 60 * fromIntegral minutes)
  where
    minutes = min (24 * 60 - 1) (seconds `div'` 60)

-- | How long after midnight a time of day is.
timeOfDayToTime :: TimeOfDay -> DiffTime
timeOfDayToTime (TimeOfDay hour minute second) = DiffTime (second + 60 * fromIntegral (minute + 60 * hour))

-- | Whole days, and the time of day that is left.
timeToDaysAndTimeOfDay :: NominalDiffTime -> (Integer, TimeOfDay)
timeToDaysAndTimeOfDay (NominalDiffTime seconds) = timeToTimeOfDay . DiffTime <$> seconds `divMod'` 86400

-- | The sum of whole days and a time of day.
daysAndTimeOfDayToTime :: Integer -> TimeOfDay -> NominalDiffTime
daysAndTimeOfDayToTime days time = 86400 * fromInteger days + realToFrac (timeOfDayToTime time)

-- | The time after that part of a day.
dayFractionToTimeOfDay :: Rational -> TimeOfDay
dayFractionToTimeOfDay = timeToTimeOfDay . fromRational . (* 86400)

-- | The part of a day that has passed.
timeOfDayToDayFraction :: TimeOfDay -> Rational
timeOfDayToDayFraction = (/ 86400) . toRational . timeOfDayToTime

-- | The time of day in a zone, or in UTC, and by how many days the date moves.
utcToLocalTimeOfDay, localToUTCTimeOfDay :: TimeZone -> TimeOfDay -> (Integer, TimeOfDay)
utcToLocalTimeOfDay = laterByMinutes . timeZoneMinutes
localToUTCTimeOfDay = laterByMinutes . negate . timeZoneMinutes

laterByMinutes :: Int -> TimeOfDay -> (Integer, TimeOfDay)
laterByMinutes extra (TimeOfDay hour minute second) = (toInteger days, TimeOfDay (minutes `quot` 60) (minutes `rem` 60) second)
  where
    (days, minutes) = (60 * hour + minute + extra) `divMod` (24 * 60)

-- | A span of months and seconds.
data CalendarDiffTime = CalendarDiffTime {ctMonths :: Integer, ctTime :: NominalDiffTime}
  deriving (Eq, Data)

instance Semigroup CalendarDiffTime where
  CalendarDiffTime a b <> CalendarDiffTime c d = CalendarDiffTime (a + c) (b + d)

instance Monoid CalendarDiffTime where
  mempty = CalendarDiffTime 0 0

instance Show CalendarDiffTime where
  show (CalendarDiffTime months (NominalDiffTime seconds)) = 'P' : show months ++ "MT" ++ showFixed True seconds ++ "S"

-- | A span of months and days.
calendarTimeDays :: CalendarDiffDays -> CalendarDiffTime
calendarTimeDays (CalendarDiffDays months days) = CalendarDiffTime months (86400 * fromInteger days)

-- | A span without months.
calendarTimeTime :: NominalDiffTime -> CalendarDiffTime
calendarTimeTime = CalendarDiffTime 0

-- | A multiple of a span.
scaleCalendarDiffTime :: Integer -> CalendarDiffTime -> CalendarDiffTime
scaleCalendarDiffTime factor (CalendarDiffTime months time) = CalendarDiffTime (factor * months) (fromInteger factor * time)

-- | A day and a time of day, in no particular zone.
data LocalTime = LocalTime {localDay :: Day, localTimeOfDay :: TimeOfDay}
  deriving (Eq, Ord, Data)

instance Show LocalTime where
  show (LocalTime day time) = show day ++ ' ' : show time

instance Read LocalTime where
  readsPrec _ = readP_to_S (LocalTime <$> readS_to_P reads <*> readS_to_P reads)

instance NFData LocalTime where
  rnf (LocalTime day time) = rnf (day, time)

addMinutes :: Int -> LocalTime -> LocalTime
addMinutes extra (LocalTime day time) = case laterByMinutes extra time of (days, later) -> LocalTime (addDays days day) later

-- | The time by the sun at a longitude, in degrees east.
ut1ToLocalTime :: Rational -> UniversalTime -> LocalTime
ut1ToLocalTime longitude (ModJulianDate date) = LocalTime (ModifiedJulianDay day) (dayFractionToTimeOfDay part)
  where
    (day, part) = (date + longitude / 360) `divMod'` 1

-- | The universal time of a time by the sun at a longitude.
localTimeToUT1 :: Rational -> LocalTime -> UniversalTime
localTimeToUT1 longitude (LocalTime (ModifiedJulianDay day) time) =
  ModJulianDate (fromInteger day + timeOfDayToDayFraction time - longitude / 360)

instance Show UniversalTime where
  show = show . ut1ToLocalTime 0

instance Read UniversalTime where
  readsPrec _ = readP_to_S (localTimeToUT1 0 <$> readS_to_P reads)

-- | What the clocks of a zone show at a moment.
utcToLocalTime :: TimeZone -> UTCTime -> LocalTime
utcToLocalTime zone (UTCTime day time) = addMinutes (timeZoneMinutes zone) (LocalTime day (timeToTimeOfDay time))

-- | The moment at which the clocks of a zone show a time.
localTimeToUTC :: TimeZone -> LocalTime -> UTCTime
localTimeToUTC zone local = case addMinutes (negate (timeZoneMinutes zone)) local of
  LocalTime day time -> UTCTime day (timeOfDayToTime time)

sinceEpoch :: LocalTime -> POSIXTime
sinceEpoch = utcTimeToPOSIXSeconds . localTimeToUTC utc

-- | The time that much later.
addLocalTime :: NominalDiffTime -> LocalTime -> LocalTime
addLocalTime extra = utcToLocalTime utc . posixSecondsToUTCTime . (+ extra) . sinceEpoch

-- | How long the first time is after the second.
diffLocalTime :: LocalTime -> LocalTime -> NominalDiffTime
diffLocalTime a b = sinceEpoch a - sinceEpoch b

-- | A local time with its zone.
data ZonedTime = ZonedTime {zonedTimeToLocalTime :: LocalTime, zonedTimeZone :: TimeZone}
  deriving (Data)

instance Show ZonedTime where
  show (ZonedTime time zone) = show time ++ ' ' : show zone

instance Read ZonedTime where
  readsPrec _ = readP_to_S (ZonedTime <$> readS_to_P reads <*> (readS_to_P reads <++ pure utc))

instance NFData ZonedTime where
  rnf (ZonedTime time zone) = rnf (time, zone)

instance Show UTCTime where
  show = show . utcToZonedTime utc

instance Read UTCTime where
  readsPrec _ = readP_to_S (zonedTimeToUTC <$> readS_to_P reads)

-- | A moment in a zone.
utcToZonedTime :: TimeZone -> UTCTime -> ZonedTime
utcToZonedTime zone moment = ZonedTime (utcToLocalTime zone moment) zone

-- | The moment of a time in its zone.
zonedTimeToUTC :: ZonedTime -> UTCTime
zonedTimeToUTC (ZonedTime time zone) = localTimeToUTC zone time

-- | Now, in the system's zone.
getZonedTime :: IO ZonedTime
getZonedTime = getCurrentTime >>= utcToLocalZonedTime

-- | A moment in the system's zone.
utcToLocalZonedTime :: UTCTime -> IO ZonedTime
utcToLocalZonedTime moment = (`utcToZonedTime` moment) <$> getTimeZone moment
