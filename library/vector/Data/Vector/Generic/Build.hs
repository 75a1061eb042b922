{-# LANGUAGE MagicHash #-}

-- | Making, slicing and indexing vectors of any representation.
module Data.Vector.Generic.Build
  ( length, null, (!), (!?), unsafeIndex, indexM, unsafeIndexM, head, last, unsafeHead, unsafeLast, slice
  , unsafeSlice, init, tail, take, drop, splitAt, uncons, unsnoc, empty, singleton, replicate, generate, iterateN
  , replicateM, generateM, create, unfoldr, unfoldrN, unfoldrExactN, unfoldrM, constructN, enumFromN, enumFromStepN
  , enumFromTo, enumFromThenTo, cons, snoc, (++), concat, force, (//), update, update_, accum, accumulate, reverse
  , backpermute, modify, toList, fromList, fromListN, freeze, thaw, copy, unsafeFreeze, unsafeThaw, iterateNM
  , unfoldrNM, unfoldrExactNM, accumulate_, unsafeTake, unsafeDrop, unsafeInit, unsafeTail, unsafeUpd, unsafeUpdate
  , unsafeAccum, unsafeAccumulate, unsafeBackpermute, unsafeCopy, headM, lastM, unsafeHeadM, unsafeLastM, createT
  , constructrN, unsafeUpdate_, unsafeAccumulate_, concatNE
  ) where

import qualified Control.Monad as Monad
import Control.Monad.Primitive
import Control.Monad.ST (ST, runST)
import qualified Data.List as List
import Data.List.NonEmpty (NonEmpty (..))
import Data.Vector.Generic.Base
import qualified Data.Vector.Generic.Mutable as Mutable
import Data.Vector.Generic.Stream
import Data.Vector.Internal.Check
import qualified Data.Vector.Stream as Stream
import GHC.Enum (countsAsInt#)
import GHC.Exts (build, oneShot)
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
null v = basicLength v == 0

-- | O(1). The element at an index.
(!) :: Vector v a => v a -> Int -> a
v ! i = checkIndex i (basicLength v) (unsafeIndex v i)
{-# INLINE (!) #-}

-- | O(1). The element at an index, if there is one.
(!?) :: Vector v a => v a -> Int -> Maybe a
v !? i = if i >= 0 && i < basicLength v then withElement v i Just else Nothing
{-# INLINE (!?) #-}

-- | '!', unchecked.
unsafeIndex :: Vector v a => v a -> Int -> a
unsafeIndex v i = withElement v i id
{-# INLINE unsafeIndex #-}

-- | '!', fetched at this point among other effects.
indexM :: (Monad m, Vector v a) => v a -> Int -> m a
indexM v i = checkIndex i (basicLength v) (withElement v i return)

-- | 'indexM', unchecked.
unsafeIndexM :: (Monad m, Vector v a) => v a -> Int -> m a
unsafeIndexM v i = withElement v i return

-- | O(1). The first element.
head :: Vector v a => v a -> a
head v = v ! 0

-- | O(1). The last element.
last :: Vector v a => v a -> a
last v = v ! (basicLength v - 1)

-- | 'head', unchecked.
unsafeHead :: Vector v a => v a -> a
unsafeHead v = unsafeIndex v 0

-- | 'last', unchecked.
unsafeLast :: Vector v a => v a -> a
unsafeLast v = unsafeIndex v (basicLength v - 1)

-- | O(1). The part with a start and a length.
slice :: Vector v a => Int -> Int -> v a -> v a
slice start width v = checkSlice start width (basicLength v) (basicUnsafeSlice start width v)

-- | 'slice', unchecked.
unsafeSlice :: Vector v a => Int -> Int -> v a -> v a
unsafeSlice = basicUnsafeSlice

-- | O(1). All but the last element.
init :: Vector v a => v a -> v a
init v = slice 0 (basicLength v - 1) v

-- | O(1). All but the first element.
tail :: Vector v a => v a -> v a
tail v = slice 1 (basicLength v - 1) v

-- | O(1). The first elements.
take :: Vector v a => Int -> v a -> v a
take n v = basicUnsafeSlice 0 (max 0 (min n (basicLength v))) v

-- | O(1). All but the first elements.
drop :: Vector v a => Int -> v a -> v a
drop n v = let start = basicLength (take n v) in basicUnsafeSlice start (basicLength v - start) v

-- | 'take' and 'drop'.
splitAt :: Vector v a => Int -> v a -> (v a, v a)
splitAt n v = (take n v, drop n v)

-- | O(1). The first element and the rest.
uncons :: Vector v a => v a -> Maybe (a, v a)
uncons v = (,drop 1 v) <$> v !? 0

-- | O(1). All but the last element, and that.
unsnoc :: Vector v a => v a -> Maybe (v a, a)
unsnoc v = let final = basicLength v - 1 in (take final v,) <$> v !? final

-- | No elements.
empty :: Vector v a => v a
empty = create (Mutable.unsafeNew 0)

-- | One element.
singleton :: Vector v a => a -> v a
singleton x = create (Mutable.replicate 1 x)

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
  v <- Mutable.unsafeNew (max 0 count)
  let fill i x = Mutable.unsafeWrite v i x >> Monad.when (i + 1 < count) (Mutable.unsafeRead v i >>= fill (i + 1) . f)
  v <$ Monad.when (count > 0) (fill 0 first)
{-# INLINE iterateN #-}

-- | The results of running an action that many times.
replicateM :: (Monad m, Vector v a) => Int -> m a -> m (v a)
replicateM count action = generateM count (const action)
{-# INLINE replicateM #-}

-- | 'generate' with effects.
generateM :: (Monad m, Vector v a) => Int -> (Int -> m a) -> m (v a)
generateM count f = go 0 []
  where
    go !i done = if i < count then f i >>= \x -> go (i + 1) (x : done) else return (fromReversed i done)
{-# INLINE generateM #-}

-- | The vector that an action leaves.
create :: Vector v a => (forall s. ST s (Mutable v s a)) -> v a
create action = runST (action >>= basicUnsafeFreeze)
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
    before <- basicUnsafeFreeze (Mutable.unsafeSlice 0 i v)
    _ <- basicUnsafeThaw before
    Mutable.unsafeWrite v i (f before)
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
enumFromTo a b
  | countsAsInt# a = unfoldrN count (\n -> Just (toEnum n, n + 1)) (fromEnum a)
  | otherwise = unstream (Stream.fromList [a .. b])
  where
    difference = fromEnum b - fromEnum a + 1
    count
      | fromEnum a > fromEnum b = 0
      | difference > 0 = difference
      | otherwise = maxBound
{-# INLINE enumFromTo #-}

-- | As @[a, b .. c]@.
enumFromThenTo :: (Vector v a, Enum a) => a -> a -> a -> v a
enumFromThenTo a b c = unstream (Stream.fromList [a, b .. c])
{-# INLINE enumFromThenTo #-}

-- | O(n). Adds an element in front.
cons :: Vector v a => a -> v a -> v a
cons x v = singleton x ++ v

-- | O(n). Adds an element at the back.
snoc :: Vector v a => v a -> a -> v a
snoc v x = v ++ singleton x

-- | O(m + n). Joins two vectors.
(++) :: Vector v a => v a -> v a -> v a
a ++ b = create $ do
  both <- Mutable.unsafeNew (basicLength a + basicLength b)
  basicUnsafeCopy (Mutable.unsafeTake (basicLength a) both) a
  both <$ basicUnsafeCopy (Mutable.unsafeDrop (basicLength a) both) b

-- | Joins vectors.
concat :: Vector v a => [v a] -> v a
concat parts = create $ do
  whole <- Mutable.unsafeNew (sum (map basicLength parts))
  let place start part = start + basicLength part <$ copy (Mutable.unsafeSlice start (basicLength part) whole) part
  whole <$ Monad.foldM_ place 0 parts

-- | A copy, which does not keep the rest of a sliced vector alive.
force :: Vector v a => v a -> v a
force = modify (\_ -> return ())

-- | Replaces elements by index.
(//) :: Vector v a => v a -> [(Int, a)] -> v a
v // changes = modify (\m -> mapM_ (uncurry (Mutable.write m)) changes) v
{-# INLINE (//) #-}

-- | '//', with the changes in a vector.
update :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a) -> v a
update v changes = v // toList changes
{-# INLINE update #-}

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
reverse v = unstream (streamR v)
{-# INLINE reverse #-}

-- | The element at each of these indices.
backpermute :: (Vector v a, Vector v Int) => v a -> v Int -> v a
backpermute !v !indices = unstream (Stream.counted (basicLength indices) (at . unsafeIndex indices))
  where
    at i = checkIndex i (basicLength v) (withElement v i)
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
fromList xs = create (Mutable.unsafeNew 0 >>= foldr step finish xs 0)
  where
    step x rest = oneShot $ \ !used -> oneShot $ \ !buffer -> append buffer used x >>= rest (used + 1)
    finish !used !buffer = return $! Mutable.unsafeTake used buffer
{-# INLINE fromList #-}

-- | O(n). The first elements of a list.
fromListN :: Vector v a => Int -> [a] -> v a
fromListN count = unfoldrN count List.uncons

-- | An immutable copy.
freeze :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> m (v a)
freeze m = Mutable.clone m >>= unsafeFreeze

-- | A mutable copy.
thaw :: (PrimMonad m, Vector v a) => v a -> m (Mutable v (PrimState m) a)
thaw v = Mutable.unsafeNew (basicLength v) >>= \m -> m <$ unsafeCopy m v

-- | Copies to a mutable vector of the same length.
copy :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> v a -> m ()
copy target v =
  if Mutable.length target == basicLength v then unsafeCopy target v else errorWithoutStackTrace "length mismatch"

-- | 'freeze' without a copy. The mutable vector must not change afterwards.
unsafeFreeze :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> m (v a)
unsafeFreeze = stToPrim . basicUnsafeFreeze

-- | 'thaw' without a copy. The immutable vector must not be used after a change.
unsafeThaw :: (PrimMonad m, Vector v a) => v a -> m (Mutable v (PrimState m) a)
unsafeThaw = stToPrim . basicUnsafeThaw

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
unsafeTake = basicUnsafeSlice 0

-- | 'drop', unchecked.
unsafeDrop :: Vector v a => Int -> v a -> v a
unsafeDrop n v = basicUnsafeSlice n (basicLength v - n) v

-- | 'init', unchecked.
unsafeInit :: Vector v a => v a -> v a
unsafeInit v = unsafeTake (basicLength v - 1) v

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

-- | 'copy', unchecked.
unsafeCopy :: (PrimMonad m, Vector v a) => Mutable v (PrimState m) a -> v a -> m ()
unsafeCopy target = stToPrim . basicUnsafeCopy target

-- | 'head', fetched at this point among other effects.
headM :: (Monad m, Vector v a) => v a -> m a
headM v = indexM v 0

-- | 'last', fetched at this point among other effects.
lastM :: (Monad m, Vector v a) => v a -> m a
lastM v = indexM v (basicLength v - 1)

-- | 'headM', unchecked.
unsafeHeadM :: (Monad m, Vector v a) => v a -> m a
unsafeHeadM v = unsafeIndexM v 0

-- | 'lastM', unchecked.
unsafeLastM :: (Monad m, Vector v a) => v a -> m a
unsafeLastM v = unsafeIndexM v (basicLength v - 1)

-- | The vectors that an action leaves.
createT :: (Traversable f, Vector v a) => (forall s. ST s (f (Mutable v s a))) -> f (v a)
createT action = runST (action >>= traverse basicUnsafeFreeze)

-- | Makes each element from the vector of those after it.
constructrN :: Vector v a => Int -> (v a -> a) -> v a
constructrN count f = create $ do
  v <- Mutable.new count
  Monad.forM_ [count - 1, count - 2 .. 0] $ \i -> do
    after <- basicUnsafeFreeze (Mutable.unsafeDrop (i + 1) v)
    _ <- basicUnsafeThaw after
    Mutable.unsafeWrite v i (f after)
  return v

-- | 'update_'.
unsafeUpdate_ :: (Vector v a, Vector v Int) => v a -> v Int -> v a -> v a
unsafeUpdate_ = update_

-- | 'accumulate_'.
unsafeAccumulate_ :: (Vector v a, Vector v Int, Vector v b) => (a -> b -> a) -> v a -> v Int -> v b -> v a
unsafeAccumulate_ = accumulate_

-- | Joins vectors.
concatNE :: Vector v a => NonEmpty (v a) -> v a
concatNE (first :| others) = concat (first : others)

-- | The vector of a list of that length, last first.
fromReversed :: Vector v a => Int -> [a] -> v a
fromReversed count xs = create $ do
  v <- Mutable.unsafeNew count
  v <$ Monad.foldM_ (\i x -> i - 1 <$ Mutable.unsafeWrite v i x) (count - 1) xs
