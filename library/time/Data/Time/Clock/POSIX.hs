-- | Time as seconds since 1970.
module Data.Time.Clock.POSIX
  ( POSIXTime, posixDayLength, posixSecondsToUTCTime, utcTimeToPOSIXSeconds, getPOSIXTime, getCurrentTime
  , systemToPOSIXTime
  ) where

import Data.Fixed
import Data.Time.Calendar
import Data.Time.Clock.Internal

-- | Seconds since the start of 1970, not counting leap seconds.
type POSIXTime = NominalDiffTime

-- | The seconds in a day.
posixDayLength :: NominalDiffTime
posixDayLength = 86400

epoch :: Day
epoch = ModifiedJulianDay 40587

-- | The moment of a POSIX time.
posixSecondsToUTCTime :: POSIXTime -> UTCTime
posixSecondsToUTCTime (NominalDiffTime (MkFixed picoseconds)) = UTCTime (addDays days epoch) (DiffTime (MkFixed rest))
  where
    (days, rest) = picoseconds `divMod` 86400000000000000

-- | The POSIX time of a moment.
utcTimeToPOSIXSeconds :: UTCTime -> POSIXTime
utcTimeToPOSIXSeconds (UTCTime day (DiffTime time)) =
  fromInteger (diffDays day epoch) * posixDayLength + min posixDayLength (NominalDiffTime time)

-- | The POSIX time of a reading of the system clock.
systemToPOSIXTime :: SystemTime -> POSIXTime
systemToPOSIXTime (MkSystemTime seconds nanoseconds) = fromIntegral seconds + fromIntegral nanoseconds * 1e-9

-- | The system clock's time.
getPOSIXTime :: IO POSIXTime
getPOSIXTime = NominalDiffTime . MkFixed . (* 1000) . toInteger <$> wallTime

-- | The system clock's moment.
getCurrentTime :: IO UTCTime
getCurrentTime = posixSecondsToUTCTime <$> getPOSIXTime

foreign import ccall unsafe "idler_wall_time" wallTime :: IO Int
