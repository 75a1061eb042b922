-- | Moments and lengths of time.
module Data.Time.Clock.Internal (UTCTime (..), DiffTime (..), NominalDiffTime (..)) where

import Control.DeepSeq
import Data.Fixed
import Data.Time.Calendar

-- | A day, and the time since its midnight. "Data.Time.LocalTime" shows and reads it.
data UTCTime = UTCTime {utctDay :: Day, utctDayTime :: DiffTime}
  deriving (Eq, Ord)

instance NFData UTCTime where
  rnf (UTCTime day time) = rnf (day, time)

-- | Seconds as a clock measures them.
newtype DiffTime = DiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac)

-- | Seconds between moments, not counting leap seconds.
newtype NominalDiffTime = NominalDiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac)

instance Show DiffTime where
  show (DiffTime seconds) = showFixed True seconds ++ "s"

instance Show NominalDiffTime where
  show (NominalDiffTime seconds) = showFixed True seconds ++ "s"

instance NFData DiffTime where
  rnf = rwhnf

instance NFData NominalDiffTime where
  rnf = rwhnf
