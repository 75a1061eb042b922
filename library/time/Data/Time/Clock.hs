-- | Moments and lengths of time.
module Data.Time.Clock
  ( UTCTime (..), getCurrentTime, addUTCTime, diffUTCTime
  , NominalDiffTime, secondsToNominalDiffTime, nominalDiffTimeToSeconds, nominalDay
  , DiffTime, secondsToDiffTime, picosecondsToDiffTime, diffTimeToPicoseconds, getTime_resolution, UniversalTime (..)
  ) where

import Data.Fixed
import Data.Time.Clock.Internal
import Data.Time.Clock.POSIX
import Data.Time.LocalTime ()

-- | The moment that much later.
addUTCTime :: NominalDiffTime -> UTCTime -> UTCTime
addUTCTime extra moment = posixSecondsToUTCTime (extra + utcTimeToPOSIXSeconds moment)

-- | How long the first moment is after the second.
diffUTCTime :: UTCTime -> UTCTime -> NominalDiffTime
diffUTCTime a b = utcTimeToPOSIXSeconds a - utcTimeToPOSIXSeconds b

-- | That many seconds.
secondsToNominalDiffTime :: Pico -> NominalDiffTime
secondsToNominalDiffTime = NominalDiffTime

-- | How many seconds it is.
nominalDiffTimeToSeconds :: NominalDiffTime -> Pico
nominalDiffTimeToSeconds (NominalDiffTime seconds) = seconds

-- | One day.
nominalDay :: NominalDiffTime
nominalDay = posixDayLength

-- | That many seconds or picoseconds.
secondsToDiffTime, picosecondsToDiffTime :: Integer -> DiffTime
secondsToDiffTime = fromInteger
picosecondsToDiffTime = DiffTime . MkFixed

-- | How many picoseconds it is.
diffTimeToPicoseconds :: DiffTime -> Integer
diffTimeToPicoseconds (DiffTime (MkFixed picoseconds)) = picoseconds

{- HLINT ignore getTime_resolution "Use camelCase" -}

-- | The step of the system clock.
getTime_resolution :: DiffTime
getTime_resolution = 1e-9
