-- | Making, slicing and indexing unboxed vectors.
module Data.Vector.Unboxed.Internal.Build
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
import Data.Vector.Unboxed.Element (Unbox)
import Data.Vector.Unboxed.Internal
import Prelude hiding
  ( concat, drop, enumFromThenTo, enumFromTo, head, init, last, length, null, replicate, reverse, splitAt, tail
  , take, (++) )

infixl 9 !, !?
infixr 5 ++

-- | O(1). The number of elements.
length :: Unbox a => Vector a -> Int
length = Generic.length
{-# INLINE length #-}

-- | O(1). Whether there are no elements.
null :: Unbox a => Vector a -> Bool
null = Generic.null

-- | O(1). The element at an index.
(!) :: Unbox a => Vector a -> Int -> a
(!) = (Generic.!)
{-# INLINE (!) #-}

-- | O(1). The element at an index, if there is one.
(!?) :: Unbox a => Vector a -> Int -> Maybe a
(!?) = (Generic.!?)
{-# INLINE (!?) #-}

-- | '!', unchecked.
unsafeIndex :: Unbox a => Vector a -> Int -> a
unsafeIndex = Generic.unsafeIndex
{-# INLINE unsafeIndex #-}

-- | '!', fetched at this point among other effects.
indexM :: (Monad m, Unbox a) => Vector a -> Int -> m a
indexM = Generic.indexM

-- | 'indexM', unchecked.
unsafeIndexM :: (Monad m, Unbox a) => Vector a -> Int -> m a
unsafeIndexM = Generic.unsafeIndexM

-- | O(1). The first element.
head :: Unbox a => Vector a -> a
head = Generic.head

-- | O(1). The last element.
last :: Unbox a => Vector a -> a
last = Generic.last

-- | 'head', unchecked.
unsafeHead :: Unbox a => Vector a -> a
unsafeHead = Generic.unsafeHead

-- | 'last', unchecked.
unsafeLast :: Unbox a => Vector a -> a
unsafeLast = Generic.unsafeLast

-- | O(1). The part with a start and a length.
slice :: Unbox a => Int -> Int -> Vector a -> Vector a
slice = Generic.slice

-- | 'slice', unchecked.
unsafeSlice :: Unbox a => Int -> Int -> Vector a -> Vector a
unsafeSlice = Generic.unsafeSlice

-- | O(1). All but the last element.
init :: Unbox a => Vector a -> Vector a
init = Generic.init

-- | O(1). All but the first element.
tail :: Unbox a => Vector a -> Vector a
tail = Generic.tail

-- | O(1). The first elements.
take :: Unbox a => Int -> Vector a -> Vector a
take = Generic.take

-- | O(1). All but the first elements.
drop :: Unbox a => Int -> Vector a -> Vector a
drop = Generic.drop

-- | 'take' and 'drop'.
splitAt :: Unbox a => Int -> Vector a -> (Vector a, Vector a)
splitAt = Generic.splitAt

-- | O(1). The first element and the rest.
uncons :: Unbox a => Vector a -> Maybe (a, Vector a)
uncons = Generic.uncons

-- | O(1). All but the last element, and that.
unsnoc :: Unbox a => Vector a -> Maybe (Vector a, a)
unsnoc = Generic.unsnoc

-- | No elements.
empty :: Unbox a => Vector a
empty = Generic.empty

-- | One element.
singleton :: Unbox a => a -> Vector a
singleton = Generic.singleton

-- | One element, that many times.
replicate :: Unbox a => Int -> a -> Vector a
replicate = Generic.replicate
{-# INLINE replicate #-}

-- | A function's value at each index below a length.
generate :: Unbox a => Int -> (Int -> a) -> Vector a
generate = Generic.generate
{-# INLINE generate #-}

-- | That many repeated applications of a function, from none up.
iterateN :: Unbox a => Int -> (a -> a) -> a -> Vector a
iterateN = Generic.iterateN
{-# INLINE iterateN #-}

-- | The results of running an action that many times.
replicateM :: (Monad m, Unbox a) => Int -> m a -> m (Vector a)
replicateM = Generic.replicateM

-- | 'generate' with effects.
generateM :: (Monad m, Unbox a) => Int -> (Int -> m a) -> m (Vector a)
generateM = Generic.generateM

-- | The vector that an action leaves.
create :: Unbox a => (forall s. ST s (MVector s a)) -> Vector a
create = Generic.create
{-# INLINE create #-}

-- | Grows a vector from a seed.
unfoldr :: Unbox a => (b -> Maybe (a, b)) -> b -> Vector a
unfoldr = Generic.unfoldr
{-# INLINE unfoldr #-}

-- | 'unfoldr', up to a length.
unfoldrN :: Unbox a => Int -> (b -> Maybe (a, b)) -> b -> Vector a
unfoldrN = Generic.unfoldrN
{-# INLINE unfoldrN #-}

-- | Grows a vector of a length from a seed.
unfoldrExactN :: Unbox a => Int -> (b -> (a, b)) -> b -> Vector a
unfoldrExactN = Generic.unfoldrExactN
{-# INLINE unfoldrExactN #-}

-- | 'unfoldr' with effects.
unfoldrM :: (Monad m, Unbox a) => (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrM = Generic.unfoldrM

-- | Makes each element from the vector of those before it.
constructN :: Unbox a => Int -> (Vector a -> a) -> Vector a
constructN = Generic.constructN

-- | That many numbers, from one upwards in steps of 1.
enumFromN :: (Unbox a, Num a) => a -> Int -> Vector a
enumFromN = Generic.enumFromN
{-# INLINE enumFromN #-}

-- | A first number, a step, and how many.
enumFromStepN :: (Unbox a, Num a) => a -> a -> Int -> Vector a
enumFromStepN = Generic.enumFromStepN
{-# INLINE enumFromStepN #-}

-- | As @[a .. b]@.
enumFromTo :: (Unbox a, Enum a) => a -> a -> Vector a
enumFromTo = Generic.enumFromTo
{-# INLINE enumFromTo #-}

-- | As @[a, b .. c]@.
enumFromThenTo :: (Unbox a, Enum a) => a -> a -> a -> Vector a
enumFromThenTo = Generic.enumFromThenTo
{-# INLINE enumFromThenTo #-}

-- | O(n). Adds an element in front.
cons :: Unbox a => a -> Vector a -> Vector a
cons = Generic.cons

-- | O(n). Adds an element at the back.
snoc :: Unbox a => Vector a -> a -> Vector a
snoc = Generic.snoc

-- | O(m + n). Joins two vectors.
(++) :: Unbox a => Vector a -> Vector a -> Vector a
(++) = (Generic.++)

-- | Joins vectors.
concat :: Unbox a => [Vector a] -> Vector a
concat = Generic.concat

-- | A copy, which does not keep the rest of a sliced vector alive.
force :: Unbox a => Vector a -> Vector a
force = Generic.force

-- | Replaces elements by index.
(//) :: Unbox a => Vector a -> [(Int, a)] -> Vector a
(//) = (Generic.//)

-- | '//', with the changes in a vector.
update :: Unbox a => Vector a -> Vector (Int, a) -> Vector a
update = Generic.update

-- | 'update', with indices and values apart.
update_ :: Unbox a => Vector a -> Vector Int -> Vector a -> Vector a
update_ = Generic.update_

-- | Combines values into elements by index.
accum :: Unbox a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
accum = Generic.accum
{-# INLINE accum #-}

-- | 'accum', with the changes in a vector.
accumulate :: (Unbox a, Unbox b) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
accumulate = Generic.accumulate
{-# INLINE accumulate #-}

-- | O(n). The elements, last first.
reverse :: Unbox a => Vector a -> Vector a
reverse = Generic.reverse
{-# INLINE reverse #-}

-- | The element at each of these indices.
backpermute :: Unbox a => Vector a -> Vector Int -> Vector a
backpermute = Generic.backpermute
{-# INLINE backpermute #-}

-- | A copy, changed in place.
modify :: Unbox a => (forall s. MVector s a -> ST s ()) -> Vector a -> Vector a
modify = Generic.modify
{-# INLINE modify #-}

-- | O(n). The elements.
toList :: Unbox a => Vector a -> [a]
toList = Generic.toList
{-# INLINE toList #-}

-- | O(n). The elements of a finite list.
fromList :: Unbox a => [a] -> Vector a
fromList = Generic.fromList
{-# INLINE fromList #-}

-- | O(n). The first elements of a list.
fromListN :: Unbox a => Int -> [a] -> Vector a
fromListN = Generic.fromListN

-- | An immutable copy.
freeze :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m (Vector a)
freeze = Generic.freeze

-- | A mutable copy.
thaw :: (PrimMonad m, Unbox a) => Vector a -> m (MVector (PrimState m) a)
thaw = Generic.thaw

-- | Copies to a mutable vector of the same length.
copy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Vector a -> m ()
copy = Generic.copy

-- | 'freeze' without a copy. The mutable vector must not change afterwards.
unsafeFreeze :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m (Vector a)
unsafeFreeze = Generic.unsafeFreeze

-- | 'thaw' without a copy. The immutable vector must not be used after a change.
unsafeThaw :: (PrimMonad m, Unbox a) => Vector a -> m (MVector (PrimState m) a)
unsafeThaw = Generic.unsafeThaw

-- | 'iterateN' with effects.
iterateNM :: (Monad m, Unbox a) => Int -> (a -> m a) -> a -> m (Vector a)
iterateNM = Generic.iterateNM

-- | 'unfoldrN' with effects.
unfoldrNM :: (Monad m, Unbox a) => Int -> (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrNM = Generic.unfoldrNM

-- | 'unfoldrExactN' with effects.
unfoldrExactNM :: (Monad m, Unbox a) => Int -> (b -> m (a, b)) -> b -> m (Vector a)
unfoldrExactNM = Generic.unfoldrExactNM

-- | 'accumulate', with indices and values apart.
accumulate_ :: (Unbox a, Unbox b) => (a -> b -> a) -> Vector a -> Vector Int -> Vector b -> Vector a
accumulate_ = Generic.accumulate_

-- | 'take', unchecked.
unsafeTake :: Unbox a => Int -> Vector a -> Vector a
unsafeTake = Generic.unsafeTake

-- | 'drop', unchecked.
unsafeDrop :: Unbox a => Int -> Vector a -> Vector a
unsafeDrop = Generic.unsafeDrop

-- | 'init', unchecked.
unsafeInit :: Unbox a => Vector a -> Vector a
unsafeInit = Generic.unsafeInit

-- | 'tail', unchecked.
unsafeTail :: Unbox a => Vector a -> Vector a
unsafeTail = Generic.unsafeTail

-- | '//'.
unsafeUpd :: Unbox a => Vector a -> [(Int, a)] -> Vector a
unsafeUpd = Generic.unsafeUpd

-- | 'update'.
unsafeUpdate :: Unbox a => Vector a -> Vector (Int, a) -> Vector a
unsafeUpdate = Generic.unsafeUpdate

-- | 'accum'.
unsafeAccum :: Unbox a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
unsafeAccum = Generic.unsafeAccum

-- | 'accumulate'.
unsafeAccumulate :: (Unbox a, Unbox b) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
unsafeAccumulate = Generic.unsafeAccumulate

-- | 'backpermute'.
unsafeBackpermute :: Unbox a => Vector a -> Vector Int -> Vector a
unsafeBackpermute = Generic.unsafeBackpermute

-- | 'copy'.
unsafeCopy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Vector a -> m ()
unsafeCopy = Generic.unsafeCopy
