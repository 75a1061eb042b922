-- | Mapping, filtering, folding and scanning boxed vectors.
module Data.Vector.Internal.Traverse
  ( indexed, map, imap, concatMap, mapM, imapM, mapM_, imapM_, forM, forM_, iforM, iforM_, zipWith, zipWith3
  , izipWith, zip, zip3, zipWithM, zipWithM_, unzip, unzip3, filter, ifilter, filterM, uniq, mapMaybe, imapMaybe
  , takeWhile, dropWhile, partition, span, break, elem, notElem, find, findIndex, findIndices, elemIndex
  , elemIndices, foldl, foldl', foldl1, foldl1', foldr, foldr', foldr1, ifoldl, ifoldl', ifoldr, foldMap, all, any
  , and, or, sum, product, maximum, minimum, maximumBy, minimumBy, maxIndex, minIndex, maxIndexBy, minIndexBy
  , foldM, foldM', foldM_, ifoldM, scanl, scanl', scanl1, scanl1', prescanl, prescanl', postscanl, postscanl'
  , scanr, scanr', scanr1, scanr1', prescanr, postscanr, foldr1', ifoldr', foldM'_, ifoldM', ifoldM_
  , unstablePartition, partitionWith, izipWith3, izipWithM_, eqBy, cmpBy, zipWith4, zip4, izipWithM, mapMaybeM
  , imapMaybeM, foldMap', fold1M, fold1M', iscanl, iscanl', iscanr, iscanr', prescanr', postscanr'
  ) where

import qualified Data.Vector.Generic as Generic
import Data.Vector.Internal (Vector)
import Prelude hiding
  ( all, and, any, break, concatMap, dropWhile, elem, filter, foldMap, foldl, foldl1, foldr, foldr1, map, mapM
  , mapM_, maximum, minimum, notElem, or, product, scanl, scanl1, scanr, scanr1, span, sum, takeWhile, unzip
  , unzip3, zip, zip3, zipWith, zipWith3 )

infix 4 `elem`, `notElem`

-- | Pairs each element with its index.
indexed :: Vector a -> Vector (Int, a)
indexed = Generic.indexed
{-# INLINE indexed #-}

-- | Applies a function to each element.
map :: (a -> b) -> Vector a -> Vector b
map = Generic.map
{-# INLINE map #-}

-- | 'map' with each element's index.
imap :: (Int -> a -> b) -> Vector a -> Vector b
imap = Generic.imap
{-# INLINE imap #-}

-- | A vector for each element, joined.
concatMap :: (a -> Vector b) -> Vector a -> Vector b
concatMap = Generic.concatMap

-- | 'map' with effects.
mapM :: Monad m => (a -> m b) -> Vector a -> m (Vector b)
mapM = Generic.mapM

-- | 'mapM' with each element's index.
imapM :: Monad m => (Int -> a -> m b) -> Vector a -> m (Vector b)
imapM = Generic.imapM

-- | Runs an action for each element.
mapM_ :: Monad m => (a -> m b) -> Vector a -> m ()
mapM_ = Generic.mapM_
{-# INLINE mapM_ #-}

-- | 'mapM_' with each element's index.
imapM_ :: Monad m => (Int -> a -> m b) -> Vector a -> m ()
imapM_ = Generic.imapM_
{-# INLINE imapM_ #-}

-- | 'mapM', flipped.
forM :: Monad m => Vector a -> (a -> m b) -> m (Vector b)
forM = Generic.forM

-- | 'mapM_', flipped.
forM_ :: Monad m => Vector a -> (a -> m b) -> m ()
forM_ = Generic.forM_
{-# INLINE forM_ #-}

-- | 'imapM', flipped.
iforM :: Monad m => Vector a -> (Int -> a -> m b) -> m (Vector b)
iforM = Generic.iforM

-- | 'imapM_', flipped.
iforM_ :: Monad m => Vector a -> (Int -> a -> m b) -> m ()
iforM_ = Generic.iforM_
{-# INLINE iforM_ #-}

-- | Combines elements up to the end of the shorter vector.
zipWith :: (a -> b -> c) -> Vector a -> Vector b -> Vector c
zipWith = Generic.zipWith
{-# INLINE zipWith #-}

-- | 'zipWith' for three vectors.
zipWith3 :: (a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
zipWith3 = Generic.zipWith3
{-# INLINE zipWith3 #-}

-- | 'zipWith' with each index.
izipWith :: (Int -> a -> b -> c) -> Vector a -> Vector b -> Vector c
izipWith = Generic.izipWith
{-# INLINE izipWith #-}

-- | Pairs elements up to the end of the shorter vector.
zip :: Vector a -> Vector b -> Vector (a, b)
zip = Generic.zip
{-# INLINE zip #-}

-- | 'zip' for three vectors.
zip3 :: Vector a -> Vector b -> Vector c -> Vector (a, b, c)
zip3 = Generic.zip3
{-# INLINE zip3 #-}

-- | 'zipWith' with effects.
zipWithM :: Monad m => (a -> b -> m c) -> Vector a -> Vector b -> m (Vector c)
zipWithM = Generic.zipWithM

-- | 'zipWithM' without results.
zipWithM_ :: Monad m => (a -> b -> m c) -> Vector a -> Vector b -> m ()
zipWithM_ = Generic.zipWithM_
{-# INLINE zipWithM_ #-}

-- | Takes pairs apart.
unzip :: Vector (a, b) -> (Vector a, Vector b)
unzip = Generic.unzip

-- | Takes triples apart.
unzip3 :: Vector (a, b, c) -> (Vector a, Vector b, Vector c)
unzip3 = Generic.unzip3

-- | The elements that pass a test.
filter :: (a -> Bool) -> Vector a -> Vector a
filter = Generic.filter
{-# INLINE filter #-}

-- | 'filter' with each element's index.
ifilter :: (Int -> a -> Bool) -> Vector a -> Vector a
ifilter = Generic.ifilter
{-# INLINE ifilter #-}

-- | 'filter' with effects.
filterM :: Monad m => (a -> m Bool) -> Vector a -> m (Vector a)
filterM = Generic.filterM

-- | Keeps the first of equal neighbours.
uniq :: Eq a => Vector a -> Vector a
uniq = Generic.uniq

-- | Changes or drops each element.
mapMaybe :: (a -> Maybe b) -> Vector a -> Vector b
mapMaybe = Generic.mapMaybe
{-# INLINE mapMaybe #-}

-- | 'mapMaybe' with each element's index.
imapMaybe :: (Int -> a -> Maybe b) -> Vector a -> Vector b
imapMaybe = Generic.imapMaybe
{-# INLINE imapMaybe #-}

-- | The longest prefix that passes a test.
takeWhile :: (a -> Bool) -> Vector a -> Vector a
takeWhile = Generic.takeWhile
{-# INLINE takeWhile #-}

-- | What 'takeWhile' leaves.
dropWhile :: (a -> Bool) -> Vector a -> Vector a
dropWhile = Generic.dropWhile

-- | The elements that pass a test, and those that fail it.
partition :: (a -> Bool) -> Vector a -> (Vector a, Vector a)
partition = Generic.partition

-- | 'takeWhile' and 'dropWhile'.
span :: (a -> Bool) -> Vector a -> (Vector a, Vector a)
span = Generic.span

-- | Splits before the first element that passes a test.
break :: (a -> Bool) -> Vector a -> (Vector a, Vector a)
break = Generic.break

-- | Whether an element is there.
elem :: Eq a => a -> Vector a -> Bool
elem = Generic.elem

-- | Whether an element is missing.
notElem :: Eq a => a -> Vector a -> Bool
notElem = Generic.notElem

-- | The first element that passes a test.
find :: (a -> Bool) -> Vector a -> Maybe a
find = Generic.find
{-# INLINE find #-}

-- | The first index that passes a test.
findIndex :: (a -> Bool) -> Vector a -> Maybe Int
findIndex = Generic.findIndex
{-# INLINE findIndex #-}

-- | The indices that pass a test.
findIndices :: (a -> Bool) -> Vector a -> Vector Int
findIndices = Generic.findIndices
{-# INLINE findIndices #-}

-- | The first index of an element.
elemIndex :: Eq a => a -> Vector a -> Maybe Int
elemIndex = Generic.elemIndex

-- | The indices of an element.
elemIndices :: Eq a => a -> Vector a -> Vector Int
elemIndices = Generic.elemIndices

-- | Folds from the left.
foldl :: (b -> a -> b) -> b -> Vector a -> b
foldl = Generic.foldl
{-# INLINE foldl #-}

-- | Folds from the left, evaluating each step.
foldl' :: (b -> a -> b) -> b -> Vector a -> b
foldl' = Generic.foldl'
{-# INLINE foldl' #-}

-- | 'foldl' from the first element.
foldl1 :: (a -> a -> a) -> Vector a -> a
foldl1 = Generic.foldl1

-- | 'foldl'' from the first element.
foldl1' :: (a -> a -> a) -> Vector a -> a
foldl1' = Generic.foldl1'
{-# INLINE foldl1' #-}

-- | Folds from the right.
foldr :: (a -> b -> b) -> b -> Vector a -> b
foldr = Generic.foldr
{-# INLINE foldr #-}

-- | Folds from the right, evaluating each step.
foldr' :: (a -> b -> b) -> b -> Vector a -> b
foldr' = Generic.foldr'
{-# INLINE foldr' #-}

-- | 'foldr' from the last element.
foldr1 :: (a -> a -> a) -> Vector a -> a
foldr1 = Generic.foldr1

-- | 'foldl' with each element's index.
ifoldl :: (b -> Int -> a -> b) -> b -> Vector a -> b
ifoldl = Generic.ifoldl

-- | 'foldl'' with each element's index.
ifoldl' :: (b -> Int -> a -> b) -> b -> Vector a -> b
ifoldl' = Generic.ifoldl'
{-# INLINE ifoldl' #-}

-- | 'foldr' with each element's index.
ifoldr :: (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr = Generic.ifoldr
{-# INLINE ifoldr #-}

-- | Combines a result for each element.
foldMap :: Monoid r => (a -> r) -> Vector a -> r
foldMap = Generic.foldMap

-- | Whether all elements pass a test.
all :: (a -> Bool) -> Vector a -> Bool
all = Generic.all
{-# INLINE all #-}

-- | Whether any element passes a test.
any :: (a -> Bool) -> Vector a -> Bool
any = Generic.any
{-# INLINE any #-}

-- | Whether all are true.
and :: Vector Bool -> Bool
and = Generic.and
{-# INLINE and #-}

-- | Whether any is true.
or :: Vector Bool -> Bool
or = Generic.or
{-# INLINE or #-}

-- | The sum of the elements.
sum :: Num a => Vector a -> a
sum = Generic.sum
{-# INLINE sum #-}

-- | The product of the elements.
product :: Num a => Vector a -> a
product = Generic.product
{-# INLINE product #-}

-- | The greatest element.
maximum :: Ord a => Vector a -> a
maximum = Generic.maximum
{-# INLINE maximum #-}

-- | The least element.
minimum :: Ord a => Vector a -> a
minimum = Generic.minimum
{-# INLINE minimum #-}

-- | The first of the greatest elements by a comparison.
maximumBy :: (a -> a -> Ordering) -> Vector a -> a
maximumBy = Generic.maximumBy

-- | The first of the least elements by a comparison.
minimumBy :: (a -> a -> Ordering) -> Vector a -> a
minimumBy = Generic.minimumBy

-- | The first index of the greatest element.
maxIndex :: Ord a => Vector a -> Int
maxIndex = Generic.maxIndex

-- | The first index of the least element.
minIndex :: Ord a => Vector a -> Int
minIndex = Generic.minIndex

-- | 'maxIndex' by a comparison.
maxIndexBy :: (a -> a -> Ordering) -> Vector a -> Int
maxIndexBy = Generic.maxIndexBy

-- | 'minIndex' by a comparison.
minIndexBy :: (a -> a -> Ordering) -> Vector a -> Int
minIndexBy = Generic.minIndexBy

-- | Folds from the left with effects.
foldM :: Monad m => (b -> a -> m b) -> b -> Vector a -> m b
foldM = Generic.foldM
{-# INLINE foldM #-}

-- | 'foldM', evaluating each step.
foldM' :: Monad m => (b -> a -> m b) -> b -> Vector a -> m b
foldM' = Generic.foldM'
{-# INLINE foldM' #-}

-- | 'foldM' without the result.
foldM_ :: Monad m => (b -> a -> m b) -> b -> Vector a -> m ()
foldM_ = Generic.foldM_

-- | 'foldM' with each element's index.
ifoldM :: Monad m => (b -> Int -> a -> m b) -> b -> Vector a -> m b
ifoldM = Generic.ifoldM
{-# INLINE ifoldM #-}

-- | Each step of a left fold.
scanl :: (b -> a -> b) -> b -> Vector a -> Vector b
scanl = Generic.scanl

-- | 'scanl', evaluating each step.
scanl' :: (b -> a -> b) -> b -> Vector a -> Vector b
scanl' = Generic.scanl'
{-# INLINE scanl' #-}

-- | 'scanl' from the first element.
scanl1 :: (a -> a -> a) -> Vector a -> Vector a
scanl1 = Generic.scanl1

-- | 'scanl'' from the first element.
scanl1' :: (a -> a -> a) -> Vector a -> Vector a
scanl1' = Generic.scanl1'

-- | 'scanl' without its last step.
prescanl :: (b -> a -> b) -> b -> Vector a -> Vector b
prescanl = Generic.prescanl

-- | 'prescanl', evaluating each step.
prescanl' :: (b -> a -> b) -> b -> Vector a -> Vector b
prescanl' = Generic.prescanl'

-- | 'scanl' without its first step.
postscanl :: (b -> a -> b) -> b -> Vector a -> Vector b
postscanl = Generic.postscanl

-- | 'postscanl', evaluating each step.
postscanl' :: (b -> a -> b) -> b -> Vector a -> Vector b
postscanl' = Generic.postscanl'
{-# INLINE postscanl' #-}

-- | Each step of a right fold.
scanr :: (a -> b -> b) -> b -> Vector a -> Vector b
scanr = Generic.scanr

-- | 'scanr', evaluating each step.
scanr' :: (a -> b -> b) -> b -> Vector a -> Vector b
scanr' = Generic.scanr'

-- | 'scanr' from the last element.
scanr1 :: (a -> a -> a) -> Vector a -> Vector a
scanr1 = Generic.scanr1

-- | 'scanr'' from the last element.
scanr1' :: (a -> a -> a) -> Vector a -> Vector a
scanr1' = Generic.scanr1'

-- | 'scanr' without its last step.
prescanr :: (a -> b -> b) -> b -> Vector a -> Vector b
prescanr = Generic.prescanr

-- | 'scanr' without its first step.
postscanr :: (a -> b -> b) -> b -> Vector a -> Vector b
postscanr = Generic.postscanr

-- | 'foldr'' from the last element.
foldr1' :: (a -> a -> a) -> Vector a -> a
foldr1' = Generic.foldr1'

-- | 'foldr'' with each element's index.
ifoldr' :: (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr' = Generic.ifoldr'

-- | 'foldM'' without the result.
foldM'_ :: Monad m => (b -> a -> m b) -> b -> Vector a -> m ()
foldM'_ = Generic.foldM'_

-- | 'ifoldM', evaluating each step.
ifoldM' :: Monad m => (b -> Int -> a -> m b) -> b -> Vector a -> m b
ifoldM' = Generic.ifoldM'

-- | 'ifoldM' without the result.
ifoldM_ :: Monad m => (b -> Int -> a -> m b) -> b -> Vector a -> m ()
ifoldM_ = Generic.ifoldM_

-- | 'partition'.
unstablePartition :: (a -> Bool) -> Vector a -> (Vector a, Vector a)
unstablePartition = Generic.unstablePartition

-- | Sends each element to one of two vectors.
partitionWith :: (a -> Either b c) -> Vector a -> (Vector b, Vector c)
partitionWith = Generic.partitionWith

-- | 'zipWith3' with each index.
izipWith3 :: (Int -> a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
izipWith3 = Generic.izipWith3

-- | 'zipWithM_' with each index.
izipWithM_ :: Monad m => (Int -> a -> b -> m c) -> Vector a -> Vector b -> m ()
izipWithM_ = Generic.izipWithM_

-- | Whether two vectors match, element by element.
eqBy :: (a -> b -> Bool) -> Vector a -> Vector b -> Bool
eqBy = Generic.eqBy

-- | The lexicographic order by a comparison.
cmpBy :: (a -> b -> Ordering) -> Vector a -> Vector b -> Ordering
cmpBy = Generic.cmpBy

-- | 'zipWith' for four vectors.
zipWith4 :: (a -> b -> c -> d -> e) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e
zipWith4 = Generic.zipWith4

-- | 'zip' for four vectors.
zip4 :: Vector a -> Vector b -> Vector c -> Vector d -> Vector (a, b, c, d)
zip4 = Generic.zip4

-- | 'zipWithM' with each index.
izipWithM :: Monad m => (Int -> a -> b -> m c) -> Vector a -> Vector b -> m (Vector c)
izipWithM = Generic.izipWithM

-- | 'mapMaybe' with effects.
mapMaybeM :: Monad m => (a -> m (Maybe b)) -> Vector a -> m (Vector b)
mapMaybeM = Generic.mapMaybeM

-- | 'mapMaybeM' with each element's index.
imapMaybeM :: Monad m => (Int -> a -> m (Maybe b)) -> Vector a -> m (Vector b)
imapMaybeM = Generic.imapMaybeM

-- | 'foldMap' from the left, evaluating each step.
foldMap' :: Monoid r => (a -> r) -> Vector a -> r
foldMap' = Generic.foldMap'

-- | 'foldM' from the first element.
fold1M :: Monad m => (a -> a -> m a) -> Vector a -> m a
fold1M = Generic.fold1M

-- | 'foldM'' from the first element.
fold1M' :: Monad m => (a -> a -> m a) -> Vector a -> m a
fold1M' = Generic.fold1M'

-- | 'scanl' with each element's index.
iscanl :: (Int -> b -> a -> b) -> b -> Vector a -> Vector b
iscanl = Generic.iscanl

-- | 'scanl'' with each element's index.
iscanl' :: (Int -> b -> a -> b) -> b -> Vector a -> Vector b
iscanl' = Generic.iscanl'
{-# INLINE iscanl' #-}

-- | 'scanr' with each element's index.
iscanr :: (Int -> a -> b -> b) -> b -> Vector a -> Vector b
iscanr = Generic.iscanr

-- | 'scanr'' with each element's index.
iscanr' :: (Int -> a -> b -> b) -> b -> Vector a -> Vector b
iscanr' = Generic.iscanr'

-- | 'prescanr', evaluating each step.
prescanr' :: (a -> b -> b) -> b -> Vector a -> Vector b
prescanr' = Generic.prescanr'

-- | 'postscanr', evaluating each step.
postscanr' :: (a -> b -> b) -> b -> Vector a -> Vector b
postscanr' = Generic.postscanr'
