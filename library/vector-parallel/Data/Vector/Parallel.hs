-- | Operations on unboxed vectors that run on every core, or on a GPU. Import this module qualified.
--
-- A pipeline of them makes no vector in between. Each takes a call stack only so that @idler dump@ can name its line.
module Data.Vector.Parallel (Vector, Unbox, generate, map, zipWith, fold, scan) where

import Data.Vector.Parallel.Delayed
import Data.Vector.Parallel.Skeletons
import Data.Vector.Unboxed (Unbox, Vector)
import GHC.Stack (HasCallStack, callStack)
import Prelude hiding (map, zipWith)

-- | The vector of a function's values at each index below a length.
generate :: (HasCallStack, Unbox a) => Int -> (Int -> a) -> Vector a
generate count f = produce materialise (Delayed (max 0 count) [callStack] f)
{-# INLINE generate #-}

-- | Applies a function to each element.
map :: (HasCallStack, Unbox a, Unbox b) => (a -> b) -> Vector a -> Vector b
map f v = produce materialise $ case consume delay v of
  Delayed count calls at -> Delayed count (callStack : calls) (\i -> f $! at i)
{-# INLINE map #-}

-- | Combines the elements at each index, up to the end of the shorter vector.
zipWith :: (HasCallStack, Unbox a, Unbox b, Unbox c) => (a -> b -> c) -> Vector a -> Vector b -> Vector c
zipWith f v w = produce materialise $ case consume delay v of
  Delayed m earlier left -> case consume delay w of
    Delayed n later right -> Delayed (min m n) (callStack : earlier ++ later) (\i -> (f $! left i) $! right i)
{-# INLINE zipWith #-}

-- | Combines all elements by an associative operator with its unit. The brackets depend on the length alone.
fold :: (HasCallStack, Unbox a) => (a -> a -> a) -> a -> Vector a -> a
fold operator unit v = reduce callStack operator unit (consume delay v)
{-# INLINE fold #-}

-- | The 'fold' of each prefix, from the first element alone up to the whole.
scan :: (HasCallStack, Unbox a) => (a -> a -> a) -> a -> Vector a -> Vector a
scan operator unit v = accumulate callStack operator unit (consume delay v)
{-# INLINE scan #-}
