-- | Moments and lengths of time.
module Data.Time.Clock.Internal
  ( UTCTime (..), DiffTime (..), NominalDiffTime (..), UniversalTime (..), SystemTime (..), AbsoluteTime (..)
  ) where

import Control.DeepSeq
import Data.Data (Data)
import Data.Fixed
import Data.Int (Int64)
import Data.Time.Calendar
import Data.Word (Word32)

-- | A day, and the time since its midnight. "Data.Time.LocalTime" shows and reads it.
data UTCTime = UTCTime {utctDay :: Day, utctDayTime :: DiffTime}
  deriving (Eq, Ord, Data)

instance NFData UTCTime where
  rnf (UTCTime day time) = rnf (day, time)

-- | Seconds as a clock measures them.
newtype DiffTime = DiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac, Data)

-- | Seconds between moments, not counting leap seconds.
newtype NominalDiffTime = NominalDiffTime Pico
  deriving (Eq, Ord, Enum, Num, Real, Fractional, RealFrac, Data)

instance Show DiffTime where
  show (DiffTime seconds) = showFixed True seconds ++ "s"

instance Show NominalDiffTime where
  show (NominalDiffTime seconds) = showFixed True seconds ++ "s"

instance NFData DiffTime where
  rnf = rwhnf

instance NFData NominalDiffTime where
  rnf = rwhnf

-- | Time by the turning of the earth, in days. "Data.Time.LocalTime" shows and reads it.
newtype UniversalTime = ModJulianDate {getModJulianDate :: Rational}
  deriving (Eq, Ord, NFData, Data)

-- | What the system clock gives. A leap second has a billion nanoseconds or more.
data SystemTime = MkSystemTime {systemSeconds :: !Int64, systemNanoseconds :: !Word32}
  deriving (Eq, Ord, Show)

instance NFData SystemTime where
  rnf = rwhnf

-- | Atomic time. "Data.Time.Clock.TAI" shows it.
newtype AbsoluteTime = AbsoluteTime DiffTime
  deriving (Eq, Ord, NFData, Data)
