-- | Making, slicing and indexing boxed vectors.
module Data.Vector.Internal.Build
  ( length, null, (!), (!?), unsafeIndex, indexM, unsafeIndexM, head, last, unsafeHead, unsafeLast, slice
  , unsafeSlice, init, tail, take, drop, splitAt, uncons, unsnoc, empty, singleton, replicate, generate, iterateN
  , replicateM, generateM, create, unfoldr, unfoldrN, unfoldrExactN, unfoldrM, constructN, enumFromN, enumFromStepN
  , enumFromTo, enumFromThenTo, cons, snoc, (++), concat, force, (//), update, update_, accum, accumulate, reverse
  , backpermute, modify, toList, fromList, fromListN, freeze, thaw, copy, unsafeFreeze, unsafeThaw, iterateNM
  , unfoldrNM, unfoldrExactNM, accumulate_, unsafeTake, unsafeDrop, unsafeInit, unsafeTail, unsafeUpd, unsafeUpdate
  , unsafeAccum, unsafeAccumulate, unsafeBackpermute, unsafeCopy
  ) where

import Control.Monad.Primitive
import Control.Monad.ST (ST)
import qualified Data.Vector.Generic as Generic
import Data.Vector.Internal
import Prelude hiding
  ( concat, drop, enumFromThenTo, enumFromTo, head, init, last, length, null, replicate, reverse, splitAt, tail
  , take, (++) )

infixl 9 !, !?
infixr 5 ++

-- | O(1). The number of elements.
length :: Vector a -> Int
length = Generic.length
{-# INLINE length #-}

-- | O(1). Whether there are no elements.
null :: Vector a -> Bool
null = Generic.null

-- | O(1). The element at an index.
(!) :: Vector a -> Int -> a
(!) = (Generic.!)
{-# INLINE (!) #-}

-- | O(1). The element at an index, if there is one.
(!?) :: Vector a -> Int -> Maybe a
(!?) = (Generic.!?)
{-# INLINE (!?) #-}

-- | '!', unchecked.
unsafeIndex :: Vector a -> Int -> a
unsafeIndex = Generic.unsafeIndex
{-# INLINE unsafeIndex #-}

-- | '!', fetched at this point among other effects.
indexM :: Monad m => Vector a -> Int -> m a
indexM = Generic.indexM

-- | 'indexM', unchecked.
unsafeIndexM :: Monad m => Vector a -> Int -> m a
unsafeIndexM = Generic.unsafeIndexM

-- | O(1). The first element.
head :: Vector a -> a
head = Generic.head

-- | O(1). The last element.
last :: Vector a -> a
last = Generic.last

-- | 'head', unchecked.
unsafeHead :: Vector a -> a
unsafeHead = Generic.unsafeHead

-- | 'last', unchecked.
unsafeLast :: Vector a -> a
unsafeLast = Generic.unsafeLast

-- | O(1). The part with a start and a length.
slice :: Int -> Int -> Vector a -> Vector a
slice = Generic.slice

-- | 'slice', unchecked.
unsafeSlice :: Int -> Int -> Vector a -> Vector a
unsafeSlice = Generic.unsafeSlice

-- | O(1). All but the last element.
init :: Vector a -> Vector a
init = Generic.init

-- | O(1). All but the first element.
tail :: Vector a -> Vector a
tail = Generic.tail

-- | O(1). The first elements.
take :: Int -> Vector a -> Vector a
take = Generic.take

-- | O(1). All but the first elements.
drop :: Int -> Vector a -> Vector a
drop = Generic.drop

-- | 'take' and 'drop'.
splitAt :: Int -> Vector a -> (Vector a, Vector a)
splitAt = Generic.splitAt

-- | O(1). The first element and the rest.
uncons :: Vector a -> Maybe (a, Vector a)
uncons = Generic.uncons

-- | O(1). All but the last element, and that.
unsnoc :: Vector a -> Maybe (Vector a, a)
unsnoc = Generic.unsnoc

-- | No elements.
empty :: Vector a
empty = Generic.empty

-- | One element.
singleton :: a -> Vector a
singleton = Generic.singleton

-- | One element, that many times.
replicate :: Int -> a -> Vector a
replicate = Generic.replicate
{-# INLINE replicate #-}

-- | A function's value at each index below a length.
generate :: Int -> (Int -> a) -> Vector a
generate = Generic.generate
{-# INLINE generate #-}

-- | That many repeated applications of a function, from none up.
iterateN :: Int -> (a -> a) -> a -> Vector a
iterateN = Generic.iterateN
{-# INLINE iterateN #-}

-- | The results of running an action that many times.
replicateM :: Monad m => Int -> m a -> m (Vector a)
replicateM = Generic.replicateM

-- | 'generate' with effects.
generateM :: Monad m => Int -> (Int -> m a) -> m (Vector a)
generateM = Generic.generateM

-- | The vector that an action leaves.
create :: (forall s. ST s (MVector s a)) -> Vector a
create = Generic.create
{-# INLINE create #-}

-- | Grows a vector from a seed.
unfoldr :: (b -> Maybe (a, b)) -> b -> Vector a
unfoldr = Generic.unfoldr
{-# INLINE unfoldr #-}

-- | 'unfoldr', up to a length.
unfoldrN :: Int -> (b -> Maybe (a, b)) -> b -> Vector a
unfoldrN = Generic.unfoldrN
{-# INLINE unfoldrN #-}

-- | Grows a vector of a length from a seed.
unfoldrExactN :: Int -> (b -> (a, b)) -> b -> Vector a
unfoldrExactN = Generic.unfoldrExactN
{-# INLINE unfoldrExactN #-}

-- | 'unfoldr' with effects.
unfoldrM :: Monad m => (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrM = Generic.unfoldrM

-- | Makes each element from the vector of those before it.
constructN :: Int -> (Vector a -> a) -> Vector a
constructN = Generic.constructN

-- | That many numbers, from one upwards in steps of 1.
enumFromN :: Num a => a -> Int -> Vector a
enumFromN = Generic.enumFromN
{-# INLINE enumFromN #-}

-- | A first number, a step, and how many.
enumFromStepN :: Num a => a -> a -> Int -> Vector a
enumFromStepN = Generic.enumFromStepN
{-# INLINE enumFromStepN #-}

-- | As @[a .. b]@.
enumFromTo :: Enum a => a -> a -> Vector a
enumFromTo = Generic.enumFromTo
{-# INLINE enumFromTo #-}

-- | As @[a, b .. c]@.
enumFromThenTo :: Enum a => a -> a -> a -> Vector a
enumFromThenTo = Generic.enumFromThenTo
{-# INLINE enumFromThenTo #-}

-- | O(n). Adds an element in front.
cons :: a -> Vector a -> Vector a
cons = Generic.cons

-- | O(n). Adds an element at the back.
snoc :: Vector a -> a -> Vector a
snoc = Generic.snoc

-- | O(m + n). Joins two vectors.
(++) :: Vector a -> Vector a -> Vector a
(++) = (Generic.++)

-- | Joins vectors.
concat :: [Vector a] -> Vector a
concat = Generic.concat

-- | A copy, which does not keep the rest of a sliced vector alive.
force :: Vector a -> Vector a
force = Generic.force

-- | Replaces elements by index.
(//) :: Vector a -> [(Int, a)] -> Vector a
(//) = (Generic.//)

-- | '//', with the changes in a vector.
update :: Vector a -> Vector (Int, a) -> Vector a
update = Generic.update

-- | 'update', with indices and values apart.
update_ :: Vector a -> Vector Int -> Vector a -> Vector a
update_ = Generic.update_

-- | Combines values into elements by index.
accum :: (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
accum = Generic.accum
{-# INLINE accum #-}

-- | 'accum', with the changes in a vector.
accumulate :: (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
accumulate = Generic.accumulate
{-# INLINE accumulate #-}

-- | O(n). The elements, last first.
reverse :: Vector a -> Vector a
reverse = Generic.reverse
{-# INLINE reverse #-}

-- | The element at each of these indices.
backpermute :: Vector a -> Vector Int -> Vector a
backpermute = Generic.backpermute
{-# INLINE backpermute #-}

-- | A copy, changed in place.
modify :: (forall s. MVector s a -> ST s ()) -> Vector a -> Vector a
modify = Generic.modify
{-# INLINE modify #-}

-- | O(n). The elements.
toList :: Vector a -> [a]
toList = Generic.toList
{-# INLINE toList #-}

-- | O(n). The elements of a finite list.
fromList :: [a] -> Vector a
fromList = Generic.fromList
{-# INLINE fromList #-}

-- | O(n). The first elements of a list.
fromListN :: Int -> [a] -> Vector a
fromListN = Generic.fromListN

-- | An immutable copy.
freeze :: PrimMonad m => MVector (PrimState m) a -> m (Vector a)
freeze = Generic.freeze

-- | A mutable copy.
thaw :: PrimMonad m => Vector a -> m (MVector (PrimState m) a)
thaw = Generic.thaw

-- | Copies to a mutable vector of the same length.
copy :: PrimMonad m => MVector (PrimState m) a -> Vector a -> m ()
copy = Generic.copy

-- | 'freeze' without a copy. The mutable vector must not change afterwards.
unsafeFreeze :: PrimMonad m => MVector (PrimState m) a -> m (Vector a)
unsafeFreeze = Generic.unsafeFreeze

-- | 'thaw' without a copy. The immutable vector must not be used after a change.
unsafeThaw :: PrimMonad m => Vector a -> m (MVector (PrimState m) a)
unsafeThaw = Generic.unsafeThaw

-- | 'iterateN' with effects.
iterateNM :: Monad m => Int -> (a -> m a) -> a -> m (Vector a)
iterateNM = Generic.iterateNM

-- | 'unfoldrN' with effects.
unfoldrNM :: Monad m => Int -> (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrNM = Generic.unfoldrNM

-- | 'unfoldrExactN' with effects.
unfoldrExactNM :: Monad m => Int -> (b -> m (a, b)) -> b -> m (Vector a)
unfoldrExactNM = Generic.unfoldrExactNM

-- | 'accumulate', with indices and values apart.
accumulate_ :: (a -> b -> a) -> Vector a -> Vector Int -> Vector b -> Vector a
accumulate_ = Generic.accumulate_

-- | 'take', unchecked.
unsafeTake :: Int -> Vector a -> Vector a
unsafeTake = Generic.unsafeTake

-- | 'drop', unchecked.
unsafeDrop :: Int -> Vector a -> Vector a
unsafeDrop = Generic.unsafeDrop

-- | 'init', unchecked.
unsafeInit :: Vector a -> Vector a
unsafeInit = Generic.unsafeInit

-- | 'tail', unchecked.
unsafeTail :: Vector a -> Vector a
unsafeTail = Generic.unsafeTail

-- | '//'.
unsafeUpd :: Vector a -> [(Int, a)] -> Vector a
unsafeUpd = Generic.unsafeUpd

-- | 'update'.
unsafeUpdate :: Vector a -> Vector (Int, a) -> Vector a
unsafeUpdate = Generic.unsafeUpdate

-- | 'accum'.
unsafeAccum :: (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
unsafeAccum = Generic.unsafeAccum

-- | 'accumulate'.
unsafeAccumulate :: (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
unsafeAccumulate = Generic.unsafeAccumulate

-- | 'backpermute'.
unsafeBackpermute :: Vector a -> Vector Int -> Vector a
unsafeBackpermute = Generic.unsafeBackpermute

-- | 'copy'.
unsafeCopy :: PrimMonad m => MVector (PrimState m) a -> Vector a -> m ()
unsafeCopy = Generic.unsafeCopy
