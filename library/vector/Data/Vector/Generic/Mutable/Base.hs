-- | What a representation of mutable vectors has to provide.
module Data.Vector.Generic.Mutable.Base (MVector (..)) where

import Control.Monad (forM_)
import Control.Monad.ST (ST)

-- | Mutable vectors. Nothing here checks bounds.
class MVector v a where
  basicLength :: v s a -> Int

  -- | The part with a start and a length.
  basicUnsafeSlice :: Int -> Int -> v s a -> v s a

  basicOverlaps :: v s a -> v s a -> Bool

  -- | The elements are not set.
  basicUnsafeNew :: Int -> ST s (v s a)

  -- | Gives new elements a value that is safe to read.
  basicInitialize :: v s a -> ST s ()

  basicUnsafeReplicate :: Int -> a -> ST s (v s a)
  basicUnsafeReplicate count x = basicUnsafeNew count >>= \v -> v <$ basicSet v x

  basicUnsafeRead :: v s a -> Int -> ST s a
  basicUnsafeWrite :: v s a -> Int -> a -> ST s ()

  -- | Lets go of whatever the elements keep alive.
  basicClear :: v s a -> ST s ()
  basicClear _ = return ()

  basicSet :: v s a -> a -> ST s ()
  basicSet v x = forM_ [0 .. basicLength v - 1] (\i -> basicUnsafeWrite v i x)

  -- | Copies to the first from the second, which has the same length and does not overlap it.
  basicUnsafeCopy :: v s a -> v s a -> ST s ()
  basicUnsafeCopy target source =
    forM_ [0 .. basicLength source - 1] (\i -> basicUnsafeRead source i >>= basicUnsafeWrite target i)

  -- | 'basicUnsafeCopy', where the two may overlap.
  basicUnsafeMove :: v s a -> v s a -> ST s ()
  basicUnsafeMove target source
    | basicOverlaps target source = basicUnsafeGrow source 0 >>= basicUnsafeCopy target
    | otherwise = basicUnsafeCopy target source

  -- | A copy with that many more elements, which are not set.
  basicUnsafeGrow :: v s a -> Int -> ST s (v s a)
  basicUnsafeGrow old extra = do
    new <- basicUnsafeNew (basicLength old + extra)
    new <$ basicUnsafeCopy (basicUnsafeSlice 0 (basicLength old) new) old
