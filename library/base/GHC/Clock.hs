-- | A clock that never goes back.
module GHC.Clock (getMonotonicTime, getMonotonicTimeNSec) where

import Data.Word

-- | Seconds since some fixed moment.
getMonotonicTime :: IO Double
getMonotonicTime = (/ 1e9) . fromIntegral <$> getMonotonicTimeNSec

-- | Nanoseconds since some fixed moment.
foreign import ccall unsafe "idler_monotonic_time" getMonotonicTimeNSec :: IO Word64
