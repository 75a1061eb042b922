-- | The system's clocks, to the nanosecond.
module System.Clock
  ( Clock (..), TimeSpec (..), getTime, getRes, fromNanoSecs, toNanoSecs, diffTimeSpec, timeSpecAsNanoSecs, normalize, s2ns
  ) where

import Data.Int (Int64)
import Foreign.C.Error (throwErrnoIfMinus1_)
import Foreign.C.Types (CInt (..))
import Foreign.Marshal.Alloc (alloca)
import Foreign.Ptr (Ptr)
import Foreign.Storable
import GHC.Generics (Generic)

-- | The clocks of Linux. 'ThreadCPUTime' is that of whichever worker runs the Haskell thread.
data Clock
  = Monotonic | Realtime | ProcessCPUTime | ThreadCPUTime | MonotonicRaw | Boottime | MonotonicCoarse | RealtimeCoarse
  deriving (Eq, Enum, Generic, Read, Show)

-- | Seconds and nanoseconds.
data TimeSpec = TimeSpec {sec :: !Int64, nsec :: !Int64}
  deriving (Generic, Read, Show)

-- | What a clock shows, and the least step that it makes.
getTime, getRes :: Clock -> IO TimeSpec
getTime = asking "clock_gettime" clockTime
getRes = asking "clock_getres" clockResolution

asking :: String -> (CInt -> Ptr TimeSpec -> IO CInt) -> Clock -> IO TimeSpec
asking name call clock = alloca (\answer -> throwErrnoIfMinus1_ name (call number answer) >> peek answer)
  where
    number = [1, 0, 2, 3, 4, 7, 6, 5] !! fromEnum clock

foreign import ccall unsafe "clock_gettime" clockTime :: CInt -> Ptr TimeSpec -> IO CInt
foreign import ccall unsafe "clock_getres" clockResolution :: CInt -> Ptr TimeSpec -> IO CInt

-- | The nanoseconds in a second.
s2ns :: Num a => a
s2ns = 1000000000

-- | That many nanoseconds.
fromNanoSecs :: Integer -> TimeSpec
fromNanoSecs total = case total `divMod` s2ns of (whole, rest) -> TimeSpec (fromInteger whole) (fromInteger rest)

-- | How many nanoseconds it is.
toNanoSecs, timeSpecAsNanoSecs :: TimeSpec -> Integer
toNanoSecs (TimeSpec whole rest) = toInteger whole * s2ns + toInteger rest
timeSpecAsNanoSecs = toNanoSecs

-- | The same time with less than a second of nanoseconds.
normalize :: TimeSpec -> TimeSpec
normalize = fromNanoSecs . toNanoSecs

-- | How far two times are apart.
diffTimeSpec :: TimeSpec -> TimeSpec -> TimeSpec
diffTimeSpec a b = abs (a - b)

instance Eq TimeSpec where a == b = toNanoSecs a == toNanoSecs b
instance Ord TimeSpec where compare a b = compare (toNanoSecs a) (toNanoSecs b)
instance Bounded TimeSpec where { minBound = TimeSpec minBound 0; maxBound = TimeSpec maxBound (s2ns - 1) }
instance Enum TimeSpec where { toEnum = fromIntegral; fromEnum = fromIntegral }
instance Real TimeSpec where toRational = fromIntegral

-- | As a number, a time is its nanoseconds.
instance Num TimeSpec where
  a + b = fromNanoSecs (toNanoSecs a + toNanoSecs b)
  a * b = fromNanoSecs (toNanoSecs a * toNanoSecs b)
  negate = fromNanoSecs . negate . toNanoSecs
  abs = fromNanoSecs . abs . toNanoSecs
  signum = fromNanoSecs . signum . toNanoSecs
  fromInteger = fromNanoSecs

instance Integral TimeSpec where
  toInteger = toNanoSecs
  quotRem a b = case toNanoSecs a `quotRem` toNanoSecs b of (q, r) -> (fromNanoSecs q, fromNanoSecs r)

instance Storable TimeSpec where
  sizeOf _ = 16
  alignment _ = 8
  peek place = TimeSpec <$> peekByteOff place 0 <*> peekByteOff place 8
  poke place (TimeSpec whole rest) = pokeByteOff place 0 whole >> pokeByteOff place 8 rest
