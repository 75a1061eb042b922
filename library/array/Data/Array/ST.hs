-- | Mutable arrays in 'ST'.
module Data.Array.ST (STArray, module Data.Array.MArray, runSTArray, STUArray, runSTUArray) where

import Data.Array.Base (STUArray, UArray, unsafeFreezeSTUArray)
import Data.Array.MArray
import GHC.Arr (Array, STArray, unsafeFreezeSTArray)
import GHC.ST

-- | The array that a computation makes, without a copy.
runSTArray :: (forall s. ST s (STArray s i e)) -> Array i e
runSTArray make = runST (make >>= unsafeFreezeSTArray)
{-# INLINE runSTArray #-}

-- | The unboxed array that a computation makes, without a copy.
runSTUArray :: (forall s. ST s (STUArray s i e)) -> UArray i e
runSTUArray make = runST (make >>= unsafeFreezeSTUArray)
{-# INLINE runSTUArray #-}
