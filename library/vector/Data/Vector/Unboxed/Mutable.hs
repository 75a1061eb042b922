-- | Mutable unboxed vectors. Import this module qualified.
module Data.Vector.Unboxed.Mutable
  ( MVector, IOVector, STVector, Unbox, PrimMonad, PrimState, RealWorld, length, null, slice, unsafeSlice, take
  , drop, splitAt, init, tail, overlaps, new, unsafeNew, replicate, replicateM, generate, generateM, clone, grow
  , unsafeGrow, clear, read, write, modify, modifyM, swap, exchange, unsafeRead, unsafeWrite, unsafeModify
  , unsafeSwap, mapM_, imapM_, forM_, iforM_, foldl, foldl', foldr, foldM, set, copy, move, unsafeCopy, unsafeMove
  , nextPermutation, foldr', foldM', foldrM, ifoldl, ifoldl', ifoldr, ifoldr', ifoldM, ifoldM', ifoldrM, unsafeTake
  , unsafeDrop, unsafeInit, unsafeTail, unsafeExchange, unsafeModifyM
  ) where

import Control.Monad.Primitive
import qualified Data.Vector.Generic.Mutable as Generic
import Data.Vector.Unboxed.Element (Unbox)
import Data.Vector.Unboxed.Internal (MVector)
import Prelude hiding (drop, foldl, foldr, init, length, mapM_, null, read, replicate, splitAt, tail, take)

-- | A mutable vector in 'IO'.
type IOVector = MVector RealWorld

-- | A mutable vector in @ST@.
type STVector s = MVector s

-- | O(1). The number of elements.
length :: Unbox a => MVector s a -> Int
length = Generic.length

-- | O(1). Whether there are no elements.
null :: Unbox a => MVector s a -> Bool
null = Generic.null

-- | O(1). The part with a start and a length. It shares its elements with the whole.
slice :: Unbox a => Int -> Int -> MVector s a -> MVector s a
slice = Generic.slice

-- | 'slice', unchecked.
unsafeSlice :: Unbox a => Int -> Int -> MVector s a -> MVector s a
unsafeSlice = Generic.unsafeSlice

-- | O(1). The first elements.
take :: Unbox a => Int -> MVector s a -> MVector s a
take = Generic.take

-- | O(1). All but the first elements.
drop :: Unbox a => Int -> MVector s a -> MVector s a
drop = Generic.drop

-- | 'take' and 'drop'.
splitAt :: Unbox a => Int -> MVector s a -> (MVector s a, MVector s a)
splitAt = Generic.splitAt

-- | O(1). All but the last element.
init :: Unbox a => MVector s a -> MVector s a
init = Generic.init

-- | O(1). All but the first element.
tail :: Unbox a => MVector s a -> MVector s a
tail = Generic.tail

-- | Whether two vectors share an element.
overlaps :: Unbox a => MVector s a -> MVector s a -> Bool
overlaps = Generic.overlaps

-- | A vector of a length. Unboxed elements are zero, and boxed ones undefined.
new :: (PrimMonad m, Unbox a) => Int -> m (MVector (PrimState m) a)
new = Generic.new

-- | 'new', with elements that are not set.
unsafeNew :: (PrimMonad m, Unbox a) => Int -> m (MVector (PrimState m) a)
unsafeNew = Generic.unsafeNew

-- | One element, that many times.
replicate :: (PrimMonad m, Unbox a) => Int -> a -> m (MVector (PrimState m) a)
replicate = Generic.replicate

-- | The results of running an action that many times.
replicateM :: (PrimMonad m, Unbox a) => Int -> m a -> m (MVector (PrimState m) a)
replicateM = Generic.replicateM

-- | A function's value at each index below a length.
generate :: (PrimMonad m, Unbox a) => Int -> (Int -> a) -> m (MVector (PrimState m) a)
generate = Generic.generate
{-# INLINE generate #-}

-- | 'generate' with effects.
generateM :: (PrimMonad m, Unbox a) => Int -> (Int -> m a) -> m (MVector (PrimState m) a)
generateM = Generic.generateM
{-# INLINE generateM #-}

-- | A copy.
clone :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m (MVector (PrimState m) a)
clone = Generic.clone

-- | A copy with that many more elements, as 'new' makes them.
grow :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m (MVector (PrimState m) a)
grow = Generic.grow

-- | 'grow', with elements that are not set.
unsafeGrow :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m (MVector (PrimState m) a)
unsafeGrow = Generic.unsafeGrow

-- | Lets go of all elements.
clear :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m ()
clear = Generic.clear

-- | The element at an index.
read :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m a
read = Generic.read
{-# INLINE read #-}

-- | Replaces the element at an index.
write :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m ()
write = Generic.write
{-# INLINE write #-}

-- | Changes the element at an index.
modify :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> a) -> Int -> m ()
modify = Generic.modify
{-# INLINE modify #-}

-- | 'modify' with effects.
modifyM :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> m a) -> Int -> m ()
modifyM = Generic.modifyM
{-# INLINE modifyM #-}

-- | Swaps the elements at two indices.
swap :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> Int -> m ()
swap = Generic.swap
{-# INLINE swap #-}

-- | Replaces the element at an index, and gives the old one.
exchange :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m a
exchange = Generic.exchange

-- | 'read', unchecked.
unsafeRead :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m a
unsafeRead = Generic.unsafeRead
{-# INLINE unsafeRead #-}

-- | 'write', unchecked.
unsafeWrite :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m ()
unsafeWrite = Generic.unsafeWrite
{-# INLINE unsafeWrite #-}

-- | 'modify', unchecked.
unsafeModify :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> a) -> Int -> m ()
unsafeModify = Generic.unsafeModify
{-# INLINE unsafeModify #-}

-- | 'swap', unchecked.
unsafeSwap :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> Int -> m ()
unsafeSwap = Generic.unsafeSwap
{-# INLINE unsafeSwap #-}

-- | Runs an action for each element.
mapM_ :: (PrimMonad m, Unbox a) => (a -> m b) -> MVector (PrimState m) a -> m ()
mapM_ = Generic.mapM_
{-# INLINE mapM_ #-}

-- | 'mapM_' with each element's index.
imapM_ :: (PrimMonad m, Unbox a) => (Int -> a -> m b) -> MVector (PrimState m) a -> m ()
imapM_ = Generic.imapM_
{-# INLINE imapM_ #-}

-- | 'mapM_', flipped.
forM_ :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> m b) -> m ()
forM_ = Generic.forM_
{-# INLINE forM_ #-}

-- | 'imapM_', flipped.
iforM_ :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (Int -> a -> m b) -> m ()
iforM_ = Generic.iforM_
{-# INLINE iforM_ #-}

-- | Folds from the left.
foldl :: (PrimMonad m, Unbox a) => (b -> a -> b) -> b -> MVector (PrimState m) a -> m b
foldl = Generic.foldl

-- | Folds from the left, evaluating each step.
foldl' :: (PrimMonad m, Unbox a) => (b -> a -> b) -> b -> MVector (PrimState m) a -> m b
foldl' = Generic.foldl'
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (PrimMonad m, Unbox a) => (a -> b -> b) -> b -> MVector (PrimState m) a -> m b
foldr = Generic.foldr

-- | Folds from the left with effects.
foldM :: (PrimMonad m, Unbox a) => (b -> a -> m b) -> b -> MVector (PrimState m) a -> m b
foldM = Generic.foldM
{-# INLINE foldM #-}

-- | Replaces every element.
set :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> a -> m ()
set = Generic.set

-- | Copies to the first from the second, which has the same length and does not overlap it.
copy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
copy = Generic.copy

-- | 'copy', where the two may overlap.
move :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
move = Generic.move

-- | 'copy', unchecked.
unsafeCopy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
unsafeCopy = Generic.unsafeCopy

-- | 'move', unchecked.
unsafeMove :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
unsafeMove = Generic.unsafeMove

-- | Steps to the next permutation in lexicographic order, and says whether there was one.
nextPermutation :: (PrimMonad m, Ord a, Unbox a) => MVector (PrimState m) a -> m Bool
nextPermutation = Generic.nextPermutation

-- | Folds from the right, evaluating each step.
foldr' :: (PrimMonad m, Unbox a) => (a -> b -> b) -> b -> MVector (PrimState m) a -> m b
foldr' = Generic.foldr'

-- | 'foldM', evaluating each step.
foldM' :: (PrimMonad m, Unbox a) => (b -> a -> m b) -> b -> MVector (PrimState m) a -> m b
foldM' = Generic.foldM'

-- | Folds from the right with effects.
foldrM :: (PrimMonad m, Unbox a) => (a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
foldrM = Generic.foldrM

-- | 'foldl' with each element's index.
ifoldl :: (PrimMonad m, Unbox a) => (b -> Int -> a -> b) -> b -> MVector (PrimState m) a -> m b
ifoldl = Generic.ifoldl

-- | 'foldl'' with each element's index.
ifoldl' :: (PrimMonad m, Unbox a) => (b -> Int -> a -> b) -> b -> MVector (PrimState m) a -> m b
ifoldl' = Generic.ifoldl'

-- | 'foldr' with each element's index.
ifoldr :: (PrimMonad m, Unbox a) => (Int -> a -> b -> b) -> b -> MVector (PrimState m) a -> m b
ifoldr = Generic.ifoldr

-- | 'foldr'' with each element's index.
ifoldr' :: (PrimMonad m, Unbox a) => (Int -> a -> b -> b) -> b -> MVector (PrimState m) a -> m b
ifoldr' = Generic.ifoldr'

-- | 'foldM' with each element's index.
ifoldM :: (PrimMonad m, Unbox a) => (b -> Int -> a -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldM = Generic.ifoldM
{-# INLINE ifoldM #-}

-- | 'ifoldM', evaluating each step.
ifoldM' :: (PrimMonad m, Unbox a) => (b -> Int -> a -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldM' = Generic.ifoldM'
{-# INLINE ifoldM' #-}

-- | 'foldrM' with each element's index.
ifoldrM :: (PrimMonad m, Unbox a) => (Int -> a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldrM = Generic.ifoldrM

-- | 'take', unchecked.
unsafeTake :: Unbox a => Int -> MVector s a -> MVector s a
unsafeTake = Generic.unsafeTake

-- | 'drop', unchecked.
unsafeDrop :: Unbox a => Int -> MVector s a -> MVector s a
unsafeDrop = Generic.unsafeDrop

-- | 'init', unchecked.
unsafeInit :: Unbox a => MVector s a -> MVector s a
unsafeInit = Generic.unsafeInit

-- | 'tail', unchecked.
unsafeTail :: Unbox a => MVector s a -> MVector s a
unsafeTail = Generic.unsafeTail

-- | 'exchange', unchecked.
unsafeExchange :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m a
unsafeExchange = Generic.unsafeExchange

-- | 'modifyM', unchecked.
unsafeModifyM :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> m a) -> Int -> m ()
unsafeModifyM = Generic.unsafeModifyM
