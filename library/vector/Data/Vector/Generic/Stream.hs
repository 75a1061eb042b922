-- | The bridge between vectors and streams.
module Data.Vector.Generic.Stream (withElement, stream, streamR, unstream, append) where

import Control.Monad.ST (ST, runST)
import Data.Vector.Fusion.Util (Box (..))
import Data.Vector.Generic.Base
import Data.Vector.Generic.Mutable.Base (MVector, basicUnsafeGrow, basicUnsafeNew, basicUnsafeWrite)
import qualified Data.Vector.Generic.Mutable.Base as Mutable
import Data.Vector.Stream (Size (..), Step (..), Stream (..), consume, counted, produce)

-- | Hands an element over without evaluating it, and without a reference to the vector.
withElement :: Vector v a => v a -> Int -> (a -> r) -> r
withElement v i use = case basicUnsafeIndexM v i of Box x -> use x
{-# INLINE withElement #-}

-- | The elements of a vector.
stream :: Vector v a => v a -> Stream a
stream = consume walk
{-# INLINE stream #-}

walk :: Vector v a => v a -> Stream a
walk !v = counted (basicLength v) (withElement v)
{-# INLINE walk #-}

-- | The elements of a vector, last first.
streamR :: Vector v a => v a -> Stream a
streamR !v = counted (basicLength v) (\i -> withElement v (basicLength v - 1 - i))
{-# INLINE streamR #-}

-- | The vector of a stream's elements.
unstream :: Vector v a => Stream a -> v a
unstream = produce materialise
{-# INLINE unstream #-}

materialise :: forall v a. Vector v a => Stream a -> v a
materialise (Stream next (start :: state) size) = runST (basicUnsafeNew capacity >>= fill 0 start >>= basicUnsafeFreeze)
  where
    capacity = case size of
      Exactly n -> n
      AtMost n -> n
      Unknown -> 0
    fill :: Int -> state -> Mutable v s a -> ST s (Mutable v s a)
    fill !i !s !buffer = case next s of
      Done -> return $! Mutable.basicUnsafeSlice 0 i buffer
      Yield x t -> case size of
        Unknown -> append buffer i x >>= fill (i + 1) t
        _ -> basicUnsafeWrite buffer i x >> fill (i + 1) t buffer
{-# INLINE materialise #-}

-- | Writes an element after that many, in a larger copy if the buffer is full.
append :: MVector v a => v s a -> Int -> a -> ST s (v s a)
append buffer used x = do
  !roomy <- if used < Mutable.basicLength buffer then return buffer else basicUnsafeGrow buffer (max 4 used)
  roomy <$ basicUnsafeWrite roomy used x
{-# INLINE append #-}
