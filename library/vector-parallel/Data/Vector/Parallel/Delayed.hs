-- | Vectors whose elements have not been computed yet.
--
-- The optimiser rewrites @consume _ (produce _ d)@ to @d@. The pair is not that of "Data.Vector.Stream", so that a
-- sequential consumer never takes over a parallel producer's work.
module Data.Vector.Parallel.Delayed (Delayed (..), delay, produce, consume) where

import Data.Vector.Generic.Base
import Data.Vector.Generic.Stream (withElement)
import GHC.Stack (CallStack)

-- | A length, the calls that were fused into it, and the element at each index.
data Delayed a = Delayed !Int [CallStack] (Int -> a)

-- | Reads a vector that exists.
delay :: Vector v a => v a -> Delayed a
delay !v = Delayed (basicLength v) [] (\i -> withElement v i id)
{-# INLINE delay #-}

-- The optimiser knows these two by calls with both arguments.
{- HLINT ignore produce "Eta reduce" -}
{- HLINT ignore consume "Eta reduce" -}

-- | Makes a vector of a delayed one.
produce :: (delayed -> vector) -> delayed -> vector
produce materialise delayed = materialise delayed

-- | Makes a delayed vector of a vector.
consume :: (vector -> delayed) -> vector -> delayed
consume walk vector = walk vector
