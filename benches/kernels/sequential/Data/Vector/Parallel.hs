-- | The same operations on one core, so that GHC can run these benchmarks.
module Data.Vector.Parallel (generate, map, zipWith, fold, scan) where

import Data.Vector.Unboxed
import Prelude ()

fold :: Unbox a => (a -> a -> a) -> a -> Vector a -> a
fold = foldl'
{-# INLINE fold #-}

scan :: Unbox a => (a -> a -> a) -> a -> Vector a -> Vector a
scan = postscanl'
{-# INLINE scan #-}
