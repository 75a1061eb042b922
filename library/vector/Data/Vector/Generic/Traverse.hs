-- | Mapping, filtering and folding vectors of any representation.
module Data.Vector.Generic.Traverse
  ( indexed, map, imap, concatMap, mapM, imapM, mapM_, imapM_, forM, forM_, iforM, iforM_, filter, ifilter, filterM
  , uniq, mapMaybe, imapMaybe, takeWhile, dropWhile, partition, span, break, elem, notElem, find, findIndex
  , findIndices, elemIndex, elemIndices, foldl, foldl', foldl1, foldl1', foldr, foldr', foldr1, ifoldl, ifoldl'
  , ifoldr, foldMap, all, any, and, or, sum, product, maximum, minimum, maximumBy, minimumBy, maxIndex, minIndex
  , maxIndexBy, minIndexBy, foldM, foldM', foldM_, ifoldM, foldr1', ifoldr', foldM'_, ifoldM', ifoldM_
  , unstablePartition, partitionWith, mapMaybeM, imapMaybeM, foldMap', fold1M, fold1M', findIndexR, ifoldM'_, fold1M_
  , fold1M'_, sequence, sequence_
  ) where

import Control.Monad (void, (<$!>))
import qualified Control.Monad as Monad
import Control.Monad.ST (ST, runST)
import Data.Either (partitionEithers)
import qualified Data.List as List
import Data.Maybe (catMaybes, fromMaybe)
import Data.Vector.Generic.Base
import Data.Vector.Generic.Build
  (drop, fromList, generateM, indexM, length, reverse, splitAt, toList, unsafeIndex)
import qualified Data.Vector.Generic.Mutable as Mutable
import Data.Vector.Generic.Stream
import qualified Data.Vector.Stream as Stream
import GHC.Exts (oneShot)
import Prelude hiding
  ( all, and, any, break, concat, concatMap, drop, dropWhile, elem, filter, foldMap, foldl, foldl1, foldr, foldr1
  , length, map, mapM, mapM_, maximum, minimum, notElem, or, product, reverse, sequence, sequence_, span, splitAt
  , sum, takeWhile )

infix 4 `elem`, `notElem`

-- | Pairs each element with its index.
indexed :: (Vector v a, Vector v (Int, a)) => v a -> v (Int, a)
indexed v = unstream (Stream.indexed (stream v))
{-# INLINE indexed #-}

-- | Applies a function to each element.
map :: (Vector v a, Vector v b) => (a -> b) -> v a -> v b
map f v = unstream (Stream.map f (stream v))
{-# INLINE map #-}

-- | 'map' with each element's index.
imap :: (Vector v a, Vector v b) => (Int -> a -> b) -> v a -> v b
imap f v = unstream (Stream.imap f (stream v))
{-# INLINE imap #-}

-- | A vector for each element, joined.
concatMap :: (Vector v a, Vector v b) => (a -> v b) -> v a -> v b
concatMap f v = runST $ do
  let add (Filling used buffer) x = Filling (used + 1) <$!> append buffer used x
  start <- Filling 0 <$> Mutable.unsafeNew (basicLength v)
  Filling used buffer <- Stream.foldM (\ !filling -> Stream.foldM add filling . stream . f) start (stream v)
  basicUnsafeFreeze (Mutable.unsafeSlice 0 used buffer)
{-# INLINE concatMap #-}

-- | How much of a buffer is in use.
data Filling buffer = Filling !Int !buffer

-- | 'map' with effects.
mapM :: (Monad m, Vector v a, Vector v b) => (a -> m b) -> v a -> m (v b)
mapM f = imapM (const f)
{-# INLINE mapM #-}

-- | 'mapM' with each element's index.
imapM :: (Monad m, Vector v a, Vector v b) => (Int -> a -> m b) -> v a -> m (v b)
imapM f !v = generateM (basicLength v) (\i -> withElement v i (f i))
{-# INLINE imapM #-}

-- | Runs an action for each element.
mapM_ :: (Monad m, Vector v a) => (a -> m b) -> v a -> m ()
mapM_ f v = Stream.foldr ((>>) . f) (return ()) (stream v)
{-# INLINE mapM_ #-}

-- | 'mapM_' with each element's index.
imapM_ :: (Monad m, Vector v a) => (Int -> a -> m b) -> v a -> m ()
imapM_ f = ifoldr (\i x rest -> f i x >> rest) (return ())
{-# INLINE imapM_ #-}

-- | 'mapM', flipped.
forM :: (Monad m, Vector v a, Vector v b) => v a -> (a -> m b) -> m (v b)
forM v f = mapM f v
{-# INLINE forM #-}

-- | 'mapM_', flipped.
forM_ :: (Monad m, Vector v a) => v a -> (a -> m b) -> m ()
forM_ v f = mapM_ f v
{-# INLINE forM_ #-}

-- | 'imapM', flipped.
iforM :: (Monad m, Vector v a, Vector v b) => v a -> (Int -> a -> m b) -> m (v b)
iforM = flip imapM

-- | 'imapM_', flipped.
iforM_ :: (Monad m, Vector v a) => v a -> (Int -> a -> m b) -> m ()
iforM_ v f = imapM_ f v
{-# INLINE iforM_ #-}

-- | The elements that pass a test.
filter :: Vector v a => (a -> Bool) -> v a -> v a
filter keep = mapMaybe (\x -> if keep x then Just x else Nothing)
{-# INLINE filter #-}

-- | 'filter' with each element's index.
ifilter :: Vector v a => (Int -> a -> Bool) -> v a -> v a
ifilter keep = imapMaybe (\i x -> if keep i x then Just x else Nothing)
{-# INLINE ifilter #-}

-- | 'filter' with effects.
filterM :: (Monad m, Vector v a) => (a -> m Bool) -> v a -> m (v a)
filterM keep = fmap fromList . Monad.filterM keep . toList

-- | Keeps the first of equal neighbours.
uniq :: (Vector v a, Eq a) => v a -> v a
uniq v = ifilter (\i x -> i == 0 || x /= unsafeIndex v (i - 1)) v

-- | Changes or drops each element.
mapMaybe :: (Vector v a, Vector v b) => (a -> Maybe b) -> v a -> v b
mapMaybe f v = unstream (Stream.mapMaybe f (stream v))
{-# INLINE mapMaybe #-}

-- | 'mapMaybe' with each element's index.
imapMaybe :: (Vector v a, Vector v b) => (Int -> a -> Maybe b) -> v a -> v b
imapMaybe f v = unstream (Stream.mapMaybe (uncurry f) (Stream.indexed (stream v)))
{-# INLINE imapMaybe #-}

-- | The longest prefix that passes a test.
takeWhile :: Vector v a => (a -> Bool) -> v a -> v a
takeWhile test v = unstream (Stream.takeWhile test (stream v))
{-# INLINE takeWhile #-}

-- | What 'takeWhile' leaves.
dropWhile :: Vector v a => (a -> Bool) -> v a -> v a
dropWhile test = snd . span test

-- | The elements that pass a test, and those that fail it.
partition :: Vector v a => (a -> Bool) -> v a -> (v a, v a)
partition = partitionThen Mutable.reverse
{-# INLINE partition #-}

-- | 'takeWhile' and 'dropWhile'.
span :: Vector v a => (a -> Bool) -> v a -> (v a, v a)
span test = break (not . test)

-- | Splits before the first element that passes a test.
break :: Vector v a => (a -> Bool) -> v a -> (v a, v a)
break test v = splitAt (fromMaybe (length v) (findIndex test v)) v

-- | Whether an element is there.
elem :: (Vector v a, Eq a) => a -> v a -> Bool
elem x = any (== x)
{-# INLINE elem #-}

-- | Whether an element is missing.
notElem :: (Vector v a, Eq a) => a -> v a -> Bool
notElem x = all (/= x)

-- | The first element that passes a test.
find :: Vector v a => (a -> Bool) -> v a -> Maybe a
find test = foldr (\x rest -> if test x then Just x else rest) Nothing
{-# INLINE find #-}

-- | The first index that passes a test.
findIndex :: Vector v a => (a -> Bool) -> v a -> Maybe Int
findIndex test = ifoldr (\i x rest -> if test x then Just i else rest) Nothing
{-# INLINE findIndex #-}

-- | The indices that pass a test.
findIndices :: (Vector v a, Vector v Int) => (a -> Bool) -> v a -> v Int
findIndices test = imapMaybe (\i x -> if test x then Just i else Nothing)
{-# INLINE findIndices #-}

-- | The first index of an element.
elemIndex :: (Vector v a, Eq a) => a -> v a -> Maybe Int
elemIndex x = findIndex (x ==)

-- | The indices of an element.
elemIndices :: (Vector v a, Vector v Int, Eq a) => a -> v a -> v Int
elemIndices x = findIndices (x ==)

-- | Folds from the left.
foldl :: Vector v a => (b -> a -> b) -> b -> v a -> b
foldl f z v = List.foldl f z (toList v)
{-# INLINE foldl #-}

-- | Folds from the left, evaluating each step.
foldl' :: Vector v a => (b -> a -> b) -> b -> v a -> b
foldl' f z v = Stream.foldl' f z (stream v)
{-# INLINE foldl' #-}

-- | 'foldl' from the first element.
foldl1 :: Vector v a => (a -> a -> a) -> v a -> a
foldl1 f = List.foldl1 f . toList

-- | 'foldl'' from the first element.
foldl1' :: Vector v a => (a -> a -> a) -> v a -> a
foldl1' f v = Stream.foldl1' "foldl1'" f (stream v)
{-# INLINE foldl1' #-}

-- | Folds from the right.
foldr :: Vector v a => (a -> b -> b) -> b -> v a -> b
foldr f z v = Stream.foldr f z (stream v)
{-# INLINE foldr #-}

-- | Folds from the right, evaluating each step.
foldr' :: Vector v a => (a -> b -> b) -> b -> v a -> b
foldr' f z v = Stream.foldl' (flip f) z (streamR v)
{-# INLINE foldr' #-}

-- | 'foldr' from the last element.
foldr1 :: Vector v a => (a -> a -> a) -> v a -> a
foldr1 f = List.foldr1 f . toList

-- | 'foldl' with each element's index.
ifoldl :: Vector v a => (b -> Int -> a -> b) -> b -> v a -> b
ifoldl f z v = ifoldr (\i x rest -> oneShot (\total -> rest (f total i x))) id v z
{-# INLINE ifoldl #-}

-- | 'foldl'' with each element's index.
ifoldl' :: Vector v a => (b -> Int -> a -> b) -> b -> v a -> b
ifoldl' f z v = Stream.foldl' (\total (i, x) -> f total i x) z (Stream.indexed (stream v))
{-# INLINE ifoldl' #-}

-- | 'foldr' with each element's index.
ifoldr :: Vector v a => (Int -> a -> b -> b) -> b -> v a -> b
ifoldr f z v = Stream.foldr (uncurry f) z (Stream.indexed (stream v))
{-# INLINE ifoldr #-}

-- | Combines a result for each element.
foldMap :: (Monoid r, Vector v a) => (a -> r) -> v a -> r
foldMap f = foldr (mappend . f) mempty

-- | Whether all elements pass a test.
all :: Vector v a => (a -> Bool) -> v a -> Bool
all test = foldr ((&&) . test) True
{-# INLINE all #-}

-- | Whether any element passes a test.
any :: Vector v a => (a -> Bool) -> v a -> Bool
any test = foldr ((||) . test) False
{-# INLINE any #-}

-- | Whether all are true.
and :: Vector v Bool => v Bool -> Bool
and = foldr (&&) True
{-# INLINE and #-}

-- | Whether any is true.
or :: Vector v Bool => v Bool -> Bool
or = foldr (||) False
{-# INLINE or #-}

-- | The sum of the elements.
sum :: (Vector v a, Num a) => v a -> a
sum = foldl' (+) 0
{-# INLINE sum #-}

-- | The product of the elements.
product :: (Vector v a, Num a) => v a -> a
product = foldl' (*) 1
{-# INLINE product #-}

-- | The greatest element.
maximum :: (Vector v a, Ord a) => v a -> a
maximum v = Stream.foldl1' "maximum" max (stream v)
{-# INLINE maximum #-}

-- | The least element.
minimum :: (Vector v a, Ord a) => v a -> a
minimum v = Stream.foldl1' "minimum" min (stream v)
{-# INLINE minimum #-}

-- | The first of the greatest elements by a comparison.
maximumBy :: Vector v a => (a -> a -> Ordering) -> v a -> a
maximumBy order v = unsafeIndex v (maxIndexBy order v)

-- | The first of the least elements by a comparison.
minimumBy :: Vector v a => (a -> a -> Ordering) -> v a -> a
minimumBy order v = unsafeIndex v (minIndexBy order v)

-- | The first index of the greatest element.
maxIndex :: (Vector v a, Ord a) => v a -> Int
maxIndex = maxIndexBy compare

-- | The first index of the least element.
minIndex :: (Vector v a, Ord a) => v a -> Int
minIndex = minIndexBy compare

-- | 'maxIndex' by a comparison.
maxIndexBy :: Vector v a => (a -> a -> Ordering) -> v a -> Int
maxIndexBy order v = fst (Stream.foldl1' "maxIndexBy" better (Stream.indexed (stream v)))
  where
    better old@(_, x) new@(_, y) = if order x y == LT then new else old
{-# INLINE maxIndexBy #-}

-- | 'minIndex' by a comparison.
minIndexBy :: Vector v a => (a -> a -> Ordering) -> v a -> Int
minIndexBy order = maxIndexBy (\a b -> compare EQ (order a b))
{-# INLINE minIndexBy #-}

-- | Folds from the left with effects.
foldM :: (Monad m, Vector v a) => (b -> a -> m b) -> b -> v a -> m b
foldM f z v = Stream.foldM f z (stream v)
{-# INLINE foldM #-}

-- | 'foldM', evaluating each step.
foldM' :: (Monad m, Vector v a) => (b -> a -> m b) -> b -> v a -> m b
foldM' f !z = foldM (\total x -> f total x >>= (return $!)) z
{-# INLINE foldM' #-}

-- | 'foldM' without the result.
foldM_ :: (Monad m, Vector v a) => (b -> a -> m b) -> b -> v a -> m ()
foldM_ f z v = void (foldM f z v)
{-# INLINE foldM_ #-}

-- | 'foldM' with each element's index.
ifoldM :: (Monad m, Vector v a) => (b -> Int -> a -> m b) -> b -> v a -> m b
ifoldM f z v = Stream.foldM (\total (i, x) -> f total i x) z (Stream.indexed (stream v))
{-# INLINE ifoldM #-}

-- | 'foldr'' from the last element.
foldr1' :: Vector v a => (a -> a -> a) -> v a -> a
foldr1' f = foldl1' (flip f) . reverse

-- | 'foldr'' with each element's index.
ifoldr' :: Vector v a => (Int -> a -> b -> b) -> b -> v a -> b
ifoldr' f z v = ifoldl' (\total i x -> f (basicLength v - 1 - i) x total) z (reverse v)

-- | 'foldM'' without the result.
foldM'_ :: (Monad m, Vector v a) => (b -> a -> m b) -> b -> v a -> m ()
foldM'_ f z = void . foldM' f z

-- | 'ifoldM', evaluating each step.
ifoldM' :: (Monad m, Vector v a) => (b -> Int -> a -> m b) -> b -> v a -> m b
ifoldM' f !z = ifoldM (\total i x -> f total i x >>= (return $!)) z
{-# INLINE ifoldM' #-}

-- | 'ifoldM' without the result.
ifoldM_ :: (Monad m, Vector v a) => (b -> Int -> a -> m b) -> b -> v a -> m ()
ifoldM_ f z = void . ifoldM f z

-- | 'partition' that may change the order.
unstablePartition :: Vector v a => (a -> Bool) -> v a -> (v a, v a)
unstablePartition = partitionThen (\_ -> return ())
{-# INLINE unstablePartition #-}

-- | Fills a vector from both ends, and lets an action rearrange the elements that failed the test.
partitionThen :: Vector v a => (forall s. Mutable v s a -> ST s ()) -> (a -> Bool) -> v a -> (v a, v a)
partitionThen rearrange test !v = runST $ do
  both <- Mutable.unsafeNew (length v)
  let place passed i x = if test x then passed + 1 <$ put passed x else passed <$ put (length v - 1 - i + passed) x
      put = Mutable.unsafeWrite both
  passed <- ifoldM' place 0 v
  rearrange (Mutable.drop passed both)
  splitAt passed <$> basicUnsafeFreeze both
{-# INLINE partitionThen #-}

-- | Sends each element to one of two vectors.
partitionWith :: (Vector v a, Vector v b, Vector v c) => (a -> Either b c) -> v a -> (v b, v c)
partitionWith f v = case partitionEithers (f <$> toList v) of (lefts, rights) -> (fromList lefts, fromList rights)

-- | 'mapMaybe' with effects.
mapMaybeM :: (Monad m, Vector v a, Vector v b) => (a -> m (Maybe b)) -> v a -> m (v b)
mapMaybeM = imapMaybeM . const

-- | 'mapMaybeM' with each element's index.
imapMaybeM :: (Monad m, Vector v a, Vector v b) => (Int -> a -> m (Maybe b)) -> v a -> m (v b)
imapMaybeM f = fmap (fromList . catMaybes) . Monad.zipWithM f [0 ..] . toList

-- | 'foldMap' from the left, evaluating each step.
foldMap' :: (Monoid r, Vector v a) => (a -> r) -> v a -> r
foldMap' f = foldl' (\total x -> total <> f x) mempty

-- | 'foldM' from the first element.
fold1M :: (Monad m, Vector v a) => (a -> a -> m a) -> v a -> m a
fold1M f v = indexM v 0 >>= \first -> foldM f first (drop 1 v)

-- | 'foldM'' from the first element.
fold1M' :: (Monad m, Vector v a) => (a -> a -> m a) -> v a -> m a
fold1M' f v = indexM v 0 >>= \first -> foldM' f first (drop 1 v)

-- | The last index that passes a test.
findIndexR :: Vector v a => (a -> Bool) -> v a -> Maybe Int
findIndexR test v = List.find (\i -> withElement v i test) [length v - 1, length v - 2 .. 0]

-- | 'ifoldM'' without the result.
ifoldM'_ :: (Monad m, Vector v a) => (b -> Int -> a -> m b) -> b -> v a -> m ()
ifoldM'_ f z = void . ifoldM' f z

-- | 'fold1M' without the result.
fold1M_ :: (Monad m, Vector v a) => (a -> a -> m a) -> v a -> m ()
fold1M_ f = void . fold1M f

-- | 'fold1M'' without the result.
fold1M'_ :: (Monad m, Vector v a) => (a -> a -> m a) -> v a -> m ()
fold1M'_ f = void . fold1M' f

-- | Runs the elements, and collects their results.
sequence :: (Monad m, Vector v a, Vector v (m a)) => v (m a) -> m (v a)
sequence = mapM id

-- | Runs the elements.
sequence_ :: (Monad m, Vector v (m a)) => v (m a) -> m ()
sequence_ = mapM_ id
