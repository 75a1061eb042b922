-- | Atomic time, and leap seconds.
module Data.Time.Clock.TAI
  ( AbsoluteTime, taiEpoch, taiNominalDayStart, addAbsoluteTime, diffAbsoluteTime
  , LeapSecondMap, utcDayLength, utcToTAITime, taiToUTCTime
  , taiClock
  ) where

import Data.Fixed (div')
import Data.Int (Int64)
import Data.Time.Calendar
import Data.Time.Clock.Internal
import Data.Time.LocalTime
import Foreign.C (CInt, throwErrnoIfMinus1_)
import Foreign.Marshal.Array (allocaArray, peekArray)
import Foreign.Ptr (Ptr)

instance Show AbsoluteTime where
  show time = foldMap (show . utcToLocalTime utc) (taiToUTCTime (const (Just 0)) time) ++ " TAI"

-- | The start of 17 November 1858.
taiEpoch :: AbsoluteTime
taiEpoch = AbsoluteTime 0

-- | The start of a day, if all had 86,400 seconds.
taiNominalDayStart :: Day -> AbsoluteTime
taiNominalDayStart day = AbsoluteTime (fromInteger (86400 * toModifiedJulianDay day))

-- | The time that much later.
addAbsoluteTime :: DiffTime -> AbsoluteTime -> AbsoluteTime
addAbsoluteTime extra (AbsoluteTime time) = AbsoluteTime (time + extra)

-- | How long the first time is after the second.
diffAbsoluteTime :: AbsoluteTime -> AbsoluteTime -> DiffTime
diffAbsoluteTime (AbsoluteTime a) (AbsoluteTime b) = a - b

-- | How many seconds atomic time is ahead of UTC on a day, if that is known.
type LeapSecondMap = Day -> Maybe Int

dayStart :: LeapSecondMap -> Day -> Maybe AbsoluteTime
dayStart leaps day = (\ahead -> addAbsoluteTime (fromIntegral ahead) (taiNominalDayStart day)) <$> leaps day

-- | The seconds in a day.
utcDayLength :: LeapSecondMap -> Day -> Maybe DiffTime
utcDayLength leaps day = diffAbsoluteTime <$> dayStart leaps (succ day) <*> dayStart leaps day

-- | The atomic time of a moment.
utcToTAITime :: LeapSecondMap -> UTCTime -> Maybe AbsoluteTime
utcToTAITime leaps (UTCTime day time) = addAbsoluteTime time <$> dayStart leaps day

-- | The moment of an atomic time.
taiToUTCTime :: LeapSecondMap -> AbsoluteTime -> Maybe UTCTime
taiToUTCTime leaps time = settle (ModifiedJulianDay (diffAbsoluteTime time taiEpoch `div'` 86400))
  where
    settle day = do
      within <- diffAbsoluteTime time <$> dayStart leaps day
      days <- div' within <$> utcDayLength leaps day
      if days == 0 then Just (UTCTime day within) else settle (addDays days day)

-- | The resolution of the system's atomic clock, and a way to read it.
taiClock :: Maybe (DiffTime, IO AbsoluteTime)
taiClock = Just (1e-9, allocaArray 2 readInto)
  where
    readInto parts = do
      throwErrnoIfMinus1_ "taiClock" (readClock 11 parts)
      elapsed <- sum . zipWith (*) [1, 1e-9] . map fromIntegral <$> peekArray 2 parts
      pure (addAbsoluteTime elapsed (taiNominalDayStart (fromGregorian 1970 1 1)))

foreign import ccall unsafe "clock_gettime" readClock :: CInt -> Ptr Int64 -> IO CInt
