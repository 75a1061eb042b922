-- | Mutable vectors of any representation. Import this module qualified.
module Data.Vector.Generic.Mutable
  ( MVector (..), PrimMonad, PrimState
  , length, null, slice, unsafeSlice, take, drop, splitAt, init, tail, overlaps, new, unsafeNew, replicate
  , replicateM, generate, generateM, clone, grow, unsafeGrow, clear, read, write, modify, modifyM, swap, exchange
  , unsafeRead, unsafeWrite, unsafeModify, unsafeSwap, mapM_, imapM_, forM_, iforM_, foldl, foldl', foldr, foldM, set
  , copy, move, unsafeCopy, unsafeMove, nextPermutation, foldr', foldM', foldrM, ifoldl, ifoldl', ifoldr, ifoldr'
  , ifoldM, ifoldM', ifoldrM, unsafeTake, unsafeDrop, unsafeInit, unsafeTail, unsafeExchange, unsafeModifyM, foldrM'
  , ifoldrM', growFront, unsafeGrowFront, reverse, unstablePartition
  ) where

import Control.Monad (unless, (>=>))
import qualified Control.Monad as Monad
import Control.Monad.Primitive
import Data.Vector.Generic.Mutable.Base
import Data.Vector.Internal.Check
import Prelude hiding (drop, foldl, foldr, init, length, mapM_, null, read, replicate, reverse, splitAt, tail, take)

-- | O(1). The number of elements.
length :: MVector v a => v s a -> Int
length = basicLength

-- | O(1). Whether there are no elements.
null :: MVector v a => v s a -> Bool
null v = length v == 0

-- | O(1). The part with a start and a length. It shares its elements with the whole.
slice :: MVector v a => Int -> Int -> v s a -> v s a
slice start width v = checkSlice start width (length v) (basicUnsafeSlice start width v)

-- | 'slice', unchecked.
unsafeSlice :: MVector v a => Int -> Int -> v s a -> v s a
unsafeSlice = basicUnsafeSlice

-- | O(1). The first elements.
take :: MVector v a => Int -> v s a -> v s a
take n v = basicUnsafeSlice 0 (max 0 (min n (length v))) v

-- | O(1). All but the first elements.
drop :: MVector v a => Int -> v s a -> v s a
drop n v = let start = length (take n v) in basicUnsafeSlice start (length v - start) v

-- | 'take' and 'drop'.
splitAt :: MVector v a => Int -> v s a -> (v s a, v s a)
splitAt n v = (take n v, drop n v)

-- | O(1). All but the last element.
init :: MVector v a => v s a -> v s a
init v = slice 0 (length v - 1) v

-- | O(1). All but the first element.
tail :: MVector v a => v s a -> v s a
tail v = slice 1 (length v - 1) v

-- | Whether two vectors share an element.
overlaps :: MVector v a => v s a -> v s a -> Bool
overlaps = basicOverlaps

-- | A vector of a length. Unboxed elements are zero, and boxed ones undefined.
new :: (PrimMonad m, MVector v a) => Int -> m (v (PrimState m) a)
new count = checkLength count (stToPrim (basicUnsafeNew count >>= \v -> v <$ basicInitialize v))

-- | 'new', with elements that are not set.
unsafeNew :: (PrimMonad m, MVector v a) => Int -> m (v (PrimState m) a)
unsafeNew = stToPrim . basicUnsafeNew

-- | One element, that many times.
replicate :: (PrimMonad m, MVector v a) => Int -> a -> m (v (PrimState m) a)
replicate count = stToPrim . basicUnsafeReplicate (max 0 count)

-- | The results of running an action that many times.
replicateM :: (PrimMonad m, MVector v a) => Int -> m a -> m (v (PrimState m) a)
replicateM count = generateM count . const

-- | A function's value at each index below a length.
generate :: (PrimMonad m, MVector v a) => Int -> (Int -> a) -> m (v (PrimState m) a)
generate count f = generateM count (return . f)
{-# INLINE generate #-}

-- | 'generate' with effects.
generateM :: (PrimMonad m, MVector v a) => Int -> (Int -> m a) -> m (v (PrimState m) a)
generateM count f = do
  v <- unsafeNew (max 0 count)
  v <$ Monad.forM_ [0 .. count - 1] (\i -> f i >>= unsafeWrite v i)
{-# INLINE generateM #-}

-- | A copy.
clone :: (PrimMonad m, MVector v a) => v (PrimState m) a -> m (v (PrimState m) a)
clone v = unsafeGrow v 0

-- | A copy with that many more elements, as 'new' makes them.
grow :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m (v (PrimState m) a)
grow v extra = checkLength extra $ stToPrim $ do
  longer <- basicUnsafeGrow v extra
  longer <$ basicInitialize (drop (length v) longer)

-- | 'grow', with elements that are not set.
unsafeGrow :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m (v (PrimState m) a)
unsafeGrow v = stToPrim . basicUnsafeGrow v

-- | Lets go of whatever the elements keep alive.
clear :: (PrimMonad m, MVector v a) => v (PrimState m) a -> m ()
clear = stToPrim . basicClear

-- | The element at an index.
read :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m a
read v i = checkIndex i (length v) (unsafeRead v i)
{-# INLINE read #-}

-- | Replaces the element at an index.
write :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> a -> m ()
write v i x = checkIndex i (length v) (unsafeWrite v i x)
{-# INLINE write #-}

-- | Changes the element at an index.
modify :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (a -> a) -> Int -> m ()
modify v f i = checkIndex i (length v) (unsafeModify v f i)
{-# INLINE modify #-}

-- | 'modify' with effects.
modifyM :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (a -> m a) -> Int -> m ()
modifyM v f i = read v i >>= f >>= unsafeWrite v i
{-# INLINE modifyM #-}

-- | Swaps the elements at two indices.
swap :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> Int -> m ()
swap v i j = checkIndex i (length v) (checkIndex j (length v) (unsafeSwap v i j))
{-# INLINE swap #-}

-- | Replaces the element at an index, and gives the old one.
exchange :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> a -> m a
exchange v i x = read v i <* unsafeWrite v i x

-- | 'read', unchecked.
unsafeRead :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m a
unsafeRead v i = stToPrim (basicUnsafeRead v i)
{-# INLINE unsafeRead #-}

-- | 'write', unchecked.
unsafeWrite :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> a -> m ()
unsafeWrite v i x = stToPrim (basicUnsafeWrite v i x)
{-# INLINE unsafeWrite #-}

-- | 'modify', unchecked.
unsafeModify :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (a -> a) -> Int -> m ()
unsafeModify v f i = stToPrim (basicUnsafeRead v i >>= basicUnsafeWrite v i . f)
{-# INLINE unsafeModify #-}

-- | 'swap', unchecked.
unsafeSwap :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> Int -> m ()
unsafeSwap v i j =
  stToPrim (basicUnsafeRead v i >>= \x -> basicUnsafeRead v j >>= basicUnsafeWrite v i >> basicUnsafeWrite v j x)
{-# INLINE unsafeSwap #-}

-- | Runs an action for each element.
mapM_ :: (PrimMonad m, MVector v a) => (a -> m b) -> v (PrimState m) a -> m ()
mapM_ f v = Monad.forM_ [0 .. length v - 1] (unsafeRead v >=> f)
{-# INLINE mapM_ #-}

-- | 'mapM_' with each element's index.
imapM_ :: (PrimMonad m, MVector v a) => (Int -> a -> m b) -> v (PrimState m) a -> m ()
imapM_ f v = Monad.forM_ [0 .. length v - 1] (\i -> unsafeRead v i >>= f i)
{-# INLINE imapM_ #-}

-- | 'mapM_', flipped.
forM_ :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (a -> m b) -> m ()
forM_ v f = mapM_ f v
{-# INLINE forM_ #-}

-- | 'imapM_', flipped.
iforM_ :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (Int -> a -> m b) -> m ()
iforM_ v f = imapM_ f v
{-# INLINE iforM_ #-}

-- | Folds from the left.
foldl :: (PrimMonad m, MVector v a) => (b -> a -> b) -> b -> v (PrimState m) a -> m b
foldl f = foldM (\total -> return . f total)

-- | Folds from the left, evaluating each step.
foldl' :: (PrimMonad m, MVector v a) => (b -> a -> b) -> b -> v (PrimState m) a -> m b
foldl' f = foldM (\total x -> return $! f total x)
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (PrimMonad m, MVector v a) => (a -> b -> b) -> b -> v (PrimState m) a -> m b
foldr f = foldrM (\x -> return . f x)

-- | Folds from the left with effects.
foldM :: (PrimMonad m, MVector v a) => (b -> a -> m b) -> b -> v (PrimState m) a -> m b
foldM f = ifoldM (\total _ -> f total)
{-# INLINE foldM #-}

-- | Replaces every element.
set :: (PrimMonad m, MVector v a) => v (PrimState m) a -> a -> m ()
set v = stToPrim . basicSet v

-- | Copies to the first from the second, which has the same length and does not overlap it.
copy :: (PrimMonad m, MVector v a) => v (PrimState m) a -> v (PrimState m) a -> m ()
copy target source = if overlaps target source then errorWithoutStackTrace "overlapping vectors" else move target source

-- | 'copy', where the two may overlap.
move :: (PrimMonad m, MVector v a) => v (PrimState m) a -> v (PrimState m) a -> m ()
move target source = do
  unless (length target == length source) (errorWithoutStackTrace "length mismatch")
  unsafeMove target source

-- | 'copy', unchecked.
unsafeCopy :: (PrimMonad m, MVector v a) => v (PrimState m) a -> v (PrimState m) a -> m ()
unsafeCopy target = stToPrim . basicUnsafeCopy target

-- | 'move', unchecked.
unsafeMove :: (PrimMonad m, MVector v a) => v (PrimState m) a -> v (PrimState m) a -> m ()
unsafeMove target = stToPrim . basicUnsafeMove target

-- | Steps to the next permutation in lexicographic order, and says whether there was one.
nextPermutation :: (PrimMonad m, Ord a, MVector v a) => v (PrimState m) a -> m Bool
nextPermutation v = stToPrim (findAscent (length v - 2))
  where
    less i j = (<) <$> basicUnsafeRead v i <*> basicUnsafeRead v j
    findAscent i
      | i < 0 = return False
      | otherwise = less i (i + 1) >>= \ascends ->
          if ascends then True <$ raise i (length v - 1) else findAscent (i - 1)
    raise i j = less i j >>= \greater ->
      if greater then unsafeSwap v i j >> reverse (drop (i + 1) v) else raise i (j - 1)

-- | Folds from the right, evaluating each step.
foldr' :: (PrimMonad m, MVector v a) => (a -> b -> b) -> b -> v (PrimState m) a -> m b
foldr' f = foldrM (\x total -> return $! f x total)

-- | 'foldM', evaluating each step.
foldM' :: (PrimMonad m, MVector v a) => (b -> a -> m b) -> b -> v (PrimState m) a -> m b
foldM' f = ifoldM' (\total _ -> f total)

-- | Folds from the right with effects.
foldrM :: (PrimMonad m, MVector v a) => (a -> b -> m b) -> b -> v (PrimState m) a -> m b
foldrM = ifoldrM . const

-- | 'foldl' with each element's index.
ifoldl :: (PrimMonad m, MVector v a) => (b -> Int -> a -> b) -> b -> v (PrimState m) a -> m b
ifoldl f = ifoldM (\total i -> return . f total i)

-- | 'foldl'' with each element's index.
ifoldl' :: (PrimMonad m, MVector v a) => (b -> Int -> a -> b) -> b -> v (PrimState m) a -> m b
ifoldl' f = ifoldM' (\total i -> return . f total i)

-- | 'foldr' with each element's index.
ifoldr :: (PrimMonad m, MVector v a) => (Int -> a -> b -> b) -> b -> v (PrimState m) a -> m b
ifoldr f = ifoldrM (\i x -> return . f i x)

-- | 'foldr'' with each element's index.
ifoldr' :: (PrimMonad m, MVector v a) => (Int -> a -> b -> b) -> b -> v (PrimState m) a -> m b
ifoldr' f = ifoldrM (\i x total -> return $! f i x total)

-- | 'foldM' with each element's index.
ifoldM :: (PrimMonad m, MVector v a) => (b -> Int -> a -> m b) -> b -> v (PrimState m) a -> m b
ifoldM f z v = Monad.foldM (\total i -> unsafeRead v i >>= f total i) z [0 .. length v - 1]
{-# INLINE ifoldM #-}

-- | 'ifoldM', evaluating each step.
ifoldM' :: (PrimMonad m, MVector v a) => (b -> Int -> a -> m b) -> b -> v (PrimState m) a -> m b
ifoldM' f !z = ifoldM (\total i x -> f total i x >>= (return $!)) z
{-# INLINE ifoldM' #-}

-- | 'foldrM' with each element's index.
ifoldrM :: (PrimMonad m, MVector v a) => (Int -> a -> b -> m b) -> b -> v (PrimState m) a -> m b
ifoldrM f z v = Monad.foldM (\total i -> unsafeRead v i >>= \x -> f i x total) z [length v - 1, length v - 2 .. 0]

-- | 'take', unchecked.
unsafeTake :: MVector v a => Int -> v s a -> v s a
unsafeTake = basicUnsafeSlice 0

-- | 'drop', unchecked.
unsafeDrop :: MVector v a => Int -> v s a -> v s a
unsafeDrop n v = basicUnsafeSlice n (length v - n) v

-- | 'init', unchecked.
unsafeInit :: MVector v a => v s a -> v s a
unsafeInit v = unsafeTake (length v - 1) v

-- | 'tail', unchecked.
unsafeTail :: MVector v a => v s a -> v s a
unsafeTail = unsafeDrop 1

-- | 'exchange', unchecked.
unsafeExchange :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> a -> m a
unsafeExchange v i x = unsafeRead v i <* unsafeWrite v i x

-- | 'modifyM', unchecked.
unsafeModifyM :: (PrimMonad m, MVector v a) => v (PrimState m) a -> (a -> m a) -> Int -> m ()
unsafeModifyM v f i = unsafeRead v i >>= f >>= unsafeWrite v i

-- | 'foldrM', evaluating each step.
foldrM' :: (PrimMonad m, MVector v a) => (a -> b -> m b) -> b -> v (PrimState m) a -> m b
foldrM' = ifoldrM' . const

-- | 'ifoldrM', evaluating each step.
ifoldrM' :: (PrimMonad m, MVector v a) => (Int -> a -> b -> m b) -> b -> v (PrimState m) a -> m b
ifoldrM' f !z = ifoldrM (\i x total -> f i x total >>= (return $!)) z

-- | 'grow' that puts the new elements first.
growFront :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m (v (PrimState m) a)
growFront v extra = checkLength extra $ do
  longer <- unsafeGrowFront v extra
  longer <$ stToPrim (basicInitialize (take extra longer))

-- | 'growFront', with elements that are not set.
unsafeGrowFront :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Int -> m (v (PrimState m) a)
unsafeGrowFront v extra = unsafeNew (length v + extra) >>= \longer -> longer <$ unsafeCopy (drop extra longer) v

-- | Reverses the elements in place.
reverse :: (PrimMonad m, MVector v a) => v (PrimState m) a -> m ()
reverse v = Monad.forM_ [0 .. length v `quot` 2 - 1] (\i -> unsafeSwap v i (length v - 1 - i))

-- | Moves the elements that pass a test to the front, and counts them.
unstablePartition :: (PrimMonad m, MVector v a) => (a -> Bool) -> v (PrimState m) a -> m Int
unstablePartition test v = stToPrim (forward 0 (length v))
  where
    forward i j
      | i == j = return i
      | otherwise = basicUnsafeRead v i >>= \x -> if test x then forward (i + 1) j else backward i (j - 1)
    backward i j
      | i == j = return i
      | otherwise =
          basicUnsafeRead v j >>= \x -> if test x then unsafeSwap v i j >> forward (i + 1) j else backward i (j - 1)
{-# INLINE unstablePartition #-}
