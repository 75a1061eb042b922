-- | Mutable arrays in memory that never moves, which C can read and write.
module Data.Array.Storable (StorableArray, module Data.Array.MArray, withStorableArray, touchStorableArray) where

import Data.Array.MArray
import Data.Array.Storable.Internals
