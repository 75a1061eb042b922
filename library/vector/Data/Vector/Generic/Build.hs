-- | Making, slicing and indexing vectors of any representation.
module Data.Vector.Generic.Build
  ( length, null, (!), (!?), unsafeIndex, indexM, unsafeIndexM, head, last, unsafeHead, unsafeLast, slice
  , unsafeSlice, init, tail, take, drop, splitAt, uncons, unsnoc, empty, singleton, replicate, generate, iterateN
  , replicateM, generateM, create, unfoldr, unfoldrN, unfoldrExactN, unfoldrM, constructN, enumFromN, enumFromStepN
  , enumFromTo, enumFromThenTo, cons, snoc, (++), concat, force, (//), update, update_, accum, accumulate, reverse
  , backpermute, modify, toList, fromList, fromListN, freeze, thaw, copy, unsafeFreeze, unsafeThaw, iterateNM
  , unfoldrNM, unfoldrExactNM, accumulate_, unsafeTake, unsafeDrop, unsafeInit, unsafeTail, unsafeUpd, unsafeUpdate
  , unsafeAccum, unsafeAccumulate, unsafeBackpermute, unsafeCopy
  ) where

import qualified Control.Monad as Monad
import Control.Monad.Primitive
import Control.Monad.ST (ST, runST)
import qualified Data.List as List
import Data.Vector.Generic.Base
import qualified Data.Vector.Generic.Mutable as Mutable
import qualified Data.Vector.Stream as Stream
import GHC.Exts (build)
import Prelude hiding
  ( concat, drop, enumFromThenTo, enumFromTo, head, init, last, length, null, replicate, reverse, splitAt, tail
  , take, (++) )

infixl 9 !, !?
infixr 5 ++

-- | O(1). The number of elements.
length :: Vector v a => v a -> Int
length v = Stream.length (stream v)
{-# INLINE length #-}

-- | O(1). Whether there are no elements.
null :: Vector v a => v a -> Bool
null v = frozenLength v == 0

-- | O(1). The element at an index.
(!) :: Vector v a => v a -> Int -> a
v ! i = checkIndex i (frozenLength v) (unsafeIndex v i)
{-# INLINE (!) #-}

-- | O(1). The element at an index, if there is one.
(!?) :: Vector v a => v a -> Int -> Maybe a
v !? i = if i >= 0 && i < frozenLength v then withElement v i Just else Nothing
{-# INLINE (!?) #-}

-- | '!', unchecked.
unsafeIndex :: Vector v a => v a -> Int -> a
unsafeIndex v i = withElement v i id
{-# INLINE unsafeIndex #-}

-- | '!', fetched at this point among other effects.
indexM :: (Monad m, Vector v a) => v a -> Int -> m a
indexM v i = checkIndex i (frozenLength v) (withElement v i return)

-- | 'indexM', unchecked.
unsafeIndexM :: (Monad m, Vector v a) => v a -> Int -> m a
unsafeIndexM v i = withElement v i return

-- | O(1). The first element.
head :: Vector v a => v a -> a
head v = v ! 0

-- | O(1). The last element.
last :: Vector v a => v a -> a
last v = v ! (frozenLength v - 1)

-- | 'head', unchecked.
unsafeHead :: Vector v a => v a -> a
unsafeHead v = unsafeIndex v 0

-- | 'last', unchecked.
unsafeLast :: Vector v a => v a -> a
unsafeLast v = unsafeIndex v (frozenLength v - 1)

-- | O(1). The part with a start and a length.
slice :: Vector v a => Int -> Int -> v a -> v a
slice start width v = checkSlice start width (frozenLength v) (frozenSlice start width v)

-- | 'slice', unchecked.
unsafeSlice :: Vector v a => Int -> Int -> v a -> v a
unsafeSlice = frozenSlice

-- | O(1). All but the last element.
init :: Vector v a => v a -> v a
init v = slice 0 (frozenLength v - 1) v

-- | O(1). All but the first element.
tail :: Vector v a => v a -> v a
tail v = slice 1 (frozenLength v - 1) v

-- | O(1). The first elements.
take :: Vector v a => Int -> v a -> v a
take n v = frozenSlice 0 (max 0 (min n (frozenLength v))) v

-- | O(1). All but the first elements.
drop :: Vector v a => Int -> v a -> v a
drop n v = let start = frozenLength (take n v) in frozenSlice start (frozenLength v - start) v

-- | 'take' and 'drop'.
splitAt :: Vector v a => Int -> v a -> (v a, v a)
splitAt n v = (take n v, drop n v)

-- | O(1). The first element and the rest.
uncons :: Vector v a => v a -> Maybe (a, v a)
uncons v = (,drop 1 v) <$> v !? 0

-- | O(1). All but the last element, and that.
unsnoc :: Vector v a => v a -> Maybe (v a, a)
unsnoc v = let final = frozenLength v - 1 in (take final v,) <$> v !? final

-- | No elements.
empty :: Vector v a => v a
empty = create (allocate 0)

-- | One element.
singleton :: Vector v a => a -> v a
singleton = replicate 1

-- | One element, that many times.
replicate :: Vector v a => Int -> a -> v a
replicate count x = unstream (Stream.counted count (\_ yield -> yield x))
{-# INLINE replicate #-}

-- | A function's value at each index below a length.
generate :: Vector v a => Int -> (Int -> a) -> v a
generate count f = unstream (Stream.counted count (\i yield -> yield (f i)))
{-# INLINE generate #-}

-- | That many repeated applications of a function, from none up.
iterateN :: Vector v a => Int -> (a -> a) -> a -> v a
iterateN count f first = create $ do
  v <- allocate (max 0 count)
  let fill i x = save v i x >> Monad.when (i + 1 < count) (load v i >>= fill (i + 1) . f)
  v <$ Monad.when (count > 0) (fill 0 first)
{-# INLINE iterateN #-}

-- | The results of running an action that many times.
replicateM :: (Monad m, Vector v a) => Int -> m a -> m (v a)
replicateM count = generateM count . const

-- | 'generate' with effects.
generateM :: (Monad m, Vector v a) => Int -> (Int -> m a) -> m (v a)
generateM count f = fromListN count . List.reverse <$> Monad.foldM (\done i -> (: done) <$> f i) [] [0 .. count - 1]

-- | The vector that an action leaves.
create :: Vector v a => (forall s. ST s (Mutable v s a)) -> v a
create action = runST (action >>= freezeInPlace)
{-# INLINE create #-}

-- | Grows a vector from a seed.
unfoldr :: Vector v a => (b -> Maybe (a, b)) -> b -> v a
unfoldr grow seed = unstream (Stream.unfoldr grow seed)
{-# INLINE unfoldr #-}

-- | 'unfoldr', up to a length.
unfoldrN :: Vector v a => Int -> (b -> Maybe (a, b)) -> b -> v a
unfoldrN count grow seed = unstream (Stream.unfoldrN count grow seed)
{-# INLINE unfoldrN #-}

-- | Grows a vector of a length from a seed.
unfoldrExactN :: Vector v a => Int -> (b -> (a, b)) -> b -> v a
unfoldrExactN count grow = unfoldrN count (Just . grow)
{-# INLINE unfoldrExactN #-}

-- | 'unfoldr' with effects.
unfoldrM :: (Monad m, Vector v a) => (b -> m (Maybe (a, b))) -> b -> m (v a)
unfoldrM grow = go []
  where
    go done seed = grow seed >>= maybe (return (fromList (List.reverse done))) (\(x, next) -> go (x : done) next)

-- | Makes each element from the vector of those before it.
constructN :: Vector v a => Int -> (v a -> a) -> v a
constructN count f = create $ do
  v <- Mutable.new count
  Monad.forM_ [0 .. count - 1] $ \i -> do
    before <- freezeInPlace (mutableSlice 0 i v)
    _ <- thawInPlace before
    save v i (f before)
  return v

-- | That many numbers, from one upwards in steps of 1.
enumFromN :: (Vector v a, Num a) => a -> Int -> v a
enumFromN first = enumFromStepN first 1
{-# INLINE enumFromN #-}

-- | A first number, a step, and how many.
enumFromStepN :: (Vector v a, Num a) => a -> a -> Int -> v a
enumFromStepN !first !step count = unfoldrN count (\x -> let !next = x + step in Just (x, next)) first
{-# INLINE enumFromStepN #-}

-- | As @[a .. b]@.
enumFromTo :: (Vector v a, Enum a) => a -> a -> v a
enumFromTo a b = fromList [a .. b]
{-# INLINE enumFromTo #-}

-- | As @[a, b .. c]@.
enumFromThenTo :: (Vector v a, Enum a) => a -> a -> a -> v a
enumFromThenTo a b c = fromList [a, b .. c]
{-# INLINE enumFromThenTo #-}

-- | O(n). Adds an element in front.
cons :: Vector v a => a -> v a -> v a
cons x v = singleton x ++ v

-- | O(n). Adds an element at the back.
snoc :: Vector v a => v a -> a -> v a
snoc v x = v ++ singleton x

-- | O(m + n). Joins two vectors.
(++) :: Vector v a => v a -> v a -> v a
a ++ b = concat [a, b]

-- | Joins vectors.
concat :: Vector v a => [v a] -> v a
concat parts = create $ do
  whole <- allocate (sum (map frozenLength parts))
  let place start part = start + frozenLength part <$ copy (mutableSlice start (frozenLength part) whole) part
  whole <$ Monad.foldM_ place 0 parts

-- | A copy, which does not keep the rest of a sliced vector alive.
force :: Vector v a => v a -> v a
force = modify (\_ -> return ())

-- | Replaces elements by index.
(//) :: Vector v a => v a -> [(Int, a)] -> v a
v // changes = modify (\m -> mapM_ (uncurry (Mutable.write m)) changes) v

-- | '//', with the changes in a vector.
update :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a) -> v a
update v changes = v // toList changes

-- | 'update', with indices and values apart.
update_ :: (Vector v a, Vector v Int) => v a -> v Int -> v a -> v a
update_ v indices values = v // zip (toList indices) (toList values)

-- | Combines values into elements by index.
accum :: Vector v a => (a -> b -> a) -> v a -> [(Int, b)] -> v a
accum f v changes = modify (\m -> mapM_ (\(i, x) -> Mutable.modify m (`f` x) i) changes) v
{-# INLINE accum #-}

-- | 'accum', with the changes in a vector.
accumulate :: (Vector v a, Vector v (Int, b)) => (a -> b -> a) -> v a -> v (Int, b) -> v a
accumulate f v changes = accum f v (toList changes)
{-# INLINE accumulate #-}

-- | O(n). The elements, last first.
reverse :: Vector v a => v a -> v a
reverse !v = unstream (Stream.counted (frozenLength v) (\i -> withElement v (frozenLength v - 1 - i)))
{-# INLINE reverse #-}

-- | The element at each of these indices.
backpermute :: (Vector v a, Vector v Int) => v a -> v Int -> v a
backpermute !v !indices = unstream (Stream.counted (frozenLength indices) (at . unsafeIndex indices))
  where
    at i = checkIndex i (frozenLength v) (withElement v i)
{-# INLINE backpermute #-}

-- | A copy, changed in place.
modify :: Vector v a => (forall s. Mutable v s a -> ST s ()) -> v a -> v a
modify change v = create (thaw v >>= \m -> m <$ change m)
{-# INLINE modify #-}

-- | O(n). The elements.
toList :: Vector v a => v a -> [a]
toList v = build (\link end -> Stream.foldr link end (stream v))
{-# INLINE toList #-}

-- | O(n). The elements of a finite list.
fromList :: Vector v a => [a] -> v a
fromList xs = unstream (Stream.fromList xs)
{-# INLINE fromList #-}

-- | O(n). The first elements of a list.
fromListN :: Vector v a => Int -> [a] -> v a
fromListN count = unfoldrN count List.uncons

-- | An immutable copy.
freeze :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> m (v a)
freeze m = Mutable.clone m >>= unsafeFreeze

-- | A mutable copy.
thaw :: (PrimMonad m, Vector v a) => v a -> m (Mutable v (PrimState m) a)
thaw v = unsafeThaw v >>= Mutable.clone

-- | Copies to a mutable vector of the same length.
copy :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> v a -> m ()
copy target v = unsafeThaw v >>= Mutable.move target

-- | 'freeze' without a copy. The mutable vector must not change afterwards.
unsafeFreeze :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> m (v a)
unsafeFreeze = stToPrim . freezeInPlace

-- | 'thaw' without a copy. The immutable vector must not be used after a change.
unsafeThaw :: (PrimMonad m, Vector v a) => v a -> m (Mutable v (PrimState m) a)
unsafeThaw = stToPrim . thawInPlace

-- | 'iterateN' with effects.
iterateNM :: (Monad m, Vector v a) => Int -> (a -> m a) -> a -> m (v a)
iterateNM count f first = unfoldrExactNM count (fmap (\x -> (x, f x))) (return first)

-- | 'unfoldrN' with effects.
unfoldrNM :: (Monad m, Vector v a) => Int -> (b -> m (Maybe (a, b))) -> b -> m (v a)
unfoldrNM count grow first = unfoldrM step (count, first)
  where
    step (left, seed) = if left > 0 then fmap (fmap (left - 1,)) <$> grow seed else return Nothing

-- | 'unfoldrExactN' with effects.
unfoldrExactNM :: (Monad m, Vector v a) => Int -> (b -> m (a, b)) -> b -> m (v a)
unfoldrExactNM count grow = unfoldrNM count (fmap Just . grow)

-- | 'accumulate', with indices and values apart.
accumulate_ :: (Vector v a, Vector v Int, Vector v b) => (a -> b -> a) -> v a -> v Int -> v b -> v a
accumulate_ f v indices values = accum f v (zip (toList indices) (toList values))

-- | 'take', unchecked.
unsafeTake :: Vector v a => Int -> v a -> v a
unsafeTake = frozenSlice 0

-- | 'drop', unchecked.
unsafeDrop :: Vector v a => Int -> v a -> v a
unsafeDrop n v = frozenSlice n (frozenLength v - n) v

-- | 'init', unchecked.
unsafeInit :: Vector v a => v a -> v a
unsafeInit v = unsafeTake (frozenLength v - 1) v

-- | 'tail', unchecked.
unsafeTail :: Vector v a => v a -> v a
unsafeTail = unsafeDrop 1

-- | '//'.
unsafeUpd :: Vector v a => v a -> [(Int, a)] -> v a
unsafeUpd = (//)

-- | 'update'.
unsafeUpdate :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a) -> v a
unsafeUpdate = update

-- | 'accum'.
unsafeAccum :: Vector v a => (a -> b -> a) -> v a -> [(Int, b)] -> v a
unsafeAccum = accum

-- | 'accumulate'.
unsafeAccumulate :: (Vector v a, Vector v (Int, b)) => (a -> b -> a) -> v a -> v (Int, b) -> v a
unsafeAccumulate = accumulate

-- | 'backpermute'.
unsafeBackpermute :: (Vector v a, Vector v Int) => v a -> v Int -> v a
unsafeBackpermute = backpermute

-- | 'copy'.
unsafeCopy :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> v a -> m ()
unsafeCopy = copy
