-- | Readings of the system clock.
module Data.Time.Clock.System
  ( SystemTime (..), systemEpochDay, getSystemTime, truncateSystemTimeLeapSecond, systemToUTCTime, utcToSystemTime
  , systemToTAITime
  ) where

import Data.Time.Calendar
import Data.Time.Clock
import Data.Time.Clock.Internal
import Data.Time.Clock.POSIX
import Data.Time.Clock.TAI

-- | 1 January 1970.
systemEpochDay :: Day
systemEpochDay = utctDay (posixSecondsToUTCTime 0)

-- | Now.
getSystemTime :: IO SystemTime
getSystemTime = utcToSystemTime <$> getCurrentTime

-- | Counts a leap second as the start of the next second.
truncateSystemTimeLeapSecond :: SystemTime -> SystemTime
truncateSystemTimeLeapSecond time@(MkSystemTime seconds nanoseconds) =
  if nanoseconds >= 1000000000 then MkSystemTime (seconds + 1) 0 else time

-- | The moment of a reading, leap second included.
systemToUTCTime :: SystemTime -> UTCTime
systemToUTCTime (MkSystemTime seconds nanoseconds) =
  UTCTime (addDays (toInteger days) systemEpochDay) (fromIntegral within + fromIntegral nanoseconds * 1e-9)
  where
    (days, within) = seconds `divMod` 86400

-- | The reading at a moment, leap second included.
utcToSystemTime :: UTCTime -> SystemTime
utcToSystemTime (UTCTime day time) =
  MkSystemTime (fromInteger (86400 * diffDays day systemEpochDay + seconds)) (fromInteger (nanoseconds - 1000000000 * seconds))
  where
    nanoseconds = diffTimeToPicoseconds time `div` 1000
    seconds = min 86399 (nanoseconds `div` 1000000000)

-- | The atomic time of a reading of a clock that keeps it.
systemToTAITime :: SystemTime -> AbsoluteTime
systemToTAITime time = addAbsoluteTime (realToFrac (systemToPOSIXTime time)) (taiNominalDayStart systemEpochDay)
