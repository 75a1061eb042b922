-- | Conversions between arrays that share their storage.
module Data.Array.Unsafe (castSTUArray, castIOUArray, unsafeFreeze, unsafeThaw) where

import Data.Array.Base
