{-# LANGUAGE TypeFamilies #-}

-- | What a representation of vectors has to provide, and the bridge between vectors and streams.
module Data.Vector.Generic.Base
  ( MVector (..), Mutable, Vector (..), checkIndex, checkSlice, stream, unstream, enlarge
  ) where

import Control.Monad.ST (ST, runST)
import Data.Kind (Type)
import Data.Vector.Stream (Size (..), Step (..), Stream (..), consume, counted, produce)

-- | Mutable vectors. Nothing here checks bounds.
class MVector v a where
  mutableLength :: v s a -> Int
  mutableSlice :: Int -> Int -> v s a -> v s a
  overlapping :: v s a -> v s a -> Bool

  -- | The elements are not set.
  allocate :: Int -> ST s (v s a)

  -- | Gives the elements a value that is safe to read, and that keeps nothing alive.
  wipe :: v s a -> ST s ()

  load :: v s a -> Int -> ST s a
  save :: v s a -> Int -> a -> ST s ()

  -- | Copies to the first from the second, which has the same length and may overlap it.
  transfer :: v s a -> v s a -> ST s ()

-- | The mutable form of a kind of vector.
type family Mutable (v :: Type -> Type) :: Type -> Type -> Type

-- | Immutable vectors. Nothing here checks bounds or copies.
class MVector (Mutable v) a => Vector v a where
  frozenLength :: v a -> Int
  frozenSlice :: Int -> Int -> v a -> v a
  freezeInPlace :: Mutable v s a -> ST s (v a)
  thawInPlace :: v a -> ST s (Mutable v s a)

  -- | Hands an element over without evaluating it, and without a reference to the vector.
  withElement :: v a -> Int -> (a -> r) -> r

-- | The last argument, if the index lies below the length.
checkIndex :: Int -> Int -> a -> a
checkIndex index count result
  | (fromIntegral index :: Word) < fromIntegral count = result
  | otherwise = badIndex index count
{-# INLINE checkIndex #-}

badIndex :: Int -> Int -> a
badIndex !index !count = errorWithoutStackTrace ("index out of bounds " ++ show (index, count))
{-# NOINLINE badIndex #-}

-- | The last argument, if a start and a width lie within the length.
checkSlice :: Int -> Int -> Int -> a -> a
checkSlice start width count result
  | start >= 0 && width >= 0 && width <= count - start = result
  | otherwise = errorWithoutStackTrace ("invalid slice " ++ show (start, width, count))

-- | The elements of a vector.
stream :: Vector v a => v a -> Stream a
stream = consume walk
{-# INLINE stream #-}

walk :: Vector v a => v a -> Stream a
walk !v = counted (frozenLength v) (withElement v)
{-# INLINE walk #-}

-- | The vector of a stream's elements.
unstream :: Vector v a => Stream a -> v a
unstream = produce materialise
{-# INLINE unstream #-}

materialise :: forall v a. Vector v a => Stream a -> v a
materialise (Stream next (start :: state) size) = runST (allocate capacity >>= fill 0 start >>= freezeInPlace)
  where
    capacity = case size of
      Exactly n -> n
      AtMost n -> n
      Unknown -> 8
    bounded = case size of
      Unknown -> False
      _ -> True
    fill :: Int -> state -> Mutable v s a -> ST s (Mutable v s a)
    fill !i !s !buffer = case next s of
      Done -> return (mutableSlice 0 i buffer)
      Yield x t -> do
        target <- if bounded || i < mutableLength buffer then return buffer else enlarge buffer i
        save target i x
        fill (i + 1) t target
{-# INLINE materialise #-}

-- | A copy with that many more elements, which are not set.
enlarge :: MVector v a => v s a -> Int -> ST s (v s a)
enlarge old extra = do
  new <- allocate (mutableLength old + extra)
  transfer (mutableSlice 0 (mutableLength old) new) old
  return new
