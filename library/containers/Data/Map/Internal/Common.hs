-- | The functions that lazy and strict maps share, since they store no new values.
module Data.Map.Internal.Common
  ( Map, empty, delete
    -- * Queries
  , lookup, (!?), (!), member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size
  , isSubmapOf, isSubmapOfBy, isProperSubmapOf, isProperSubmapOfBy, disjoint, valid
    -- * Combining
  , union, unions, difference, (\\), intersection, restrictKeys, withoutKeys, compose
    -- * Keys
  , mapKeys, mapKeysMonotonic
    -- * Folding
  , foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey
  , elems, keys, assocs, keysSet, toList, toAscList, toDescList
    -- * Filtering
  , filter, filterWithKey, partition, partitionWithKey, takeWhileAntitone, dropWhileAntitone, spanAntitone
  , split, splitLookup, splitRoot
    -- * By position
  , lookupIndex, findIndex, elemAt, deleteAt, take, drop, splitAt
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax
  , minView, maxView, minViewWithKey, maxViewWithKey
  ) where

import Data.Bifunctor (first)
import Data.Containers.Strictness
import qualified Data.Foldable as Foldable
import Data.Map.Internal
import Data.Map.Internal.Storing (mapEitherWithKey, updateAt)
import Data.Maybe (fromMaybe, isJust, isNothing)
import Data.Set (Set)
import qualified Data.Set as Set
import qualified Data.Set.Internal as Set (Set (..))
import GHC.Exts (build)
import Prelude hiding (drop, filter, foldl, foldr, lookup, null, splitAt, take)

infixl 9 !, !?, \\

-- | O(1). No entries.
empty :: Map k a
empty = Tip

-- | O(log n). Removes a key, if it is there.
delete :: Ord k => k -> Map k a -> Map k a
delete !_ Tip = Tip
delete key m@(Bin _ k x l r) = case compare key k of
  LT | l' <- delete key l -> if size l' == size l then m else balanceRight k x l' r
  GT | r' <- delete key r -> if size r' == size r then m else balanceLeft k x l r'
  EQ -> glue l r

-- | O(log n). A key's value.
lookup :: Ord k => k -> Map k a -> Maybe a
lookup !key = go
  where
    go Tip = Nothing
    go (Bin _ k x l r) = case compare key k of
      LT -> go l
      GT -> go r
      EQ -> Just x
{-# INLINE lookup #-}

-- | 'lookup', flipped.
(!?) :: Ord k => Map k a -> k -> Maybe a
m !? key = lookup key m

-- | O(log n). The value of a key that must be there.
(!) :: Ord k => Map k a -> k -> a
m ! key = fromMaybe (error "Map.!: given key is not an element in the map") (lookup key m)

-- | O(log n). Whether a key is there.
member :: Ord k => k -> Map k a -> Bool
member key m = isJust (lookup key m)

-- | O(log n). Whether a key is missing.
notMember :: Ord k => k -> Map k a -> Bool
notMember key = not . member key

-- | O(log n). The entry with the greatest key below a bound.
lookupLT :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLT !bound = lastWhere (< bound)

-- | O(log n). The entry with the least key above a bound.
lookupGT :: Ord k => k -> Map k a -> Maybe (k, a)
lookupGT !bound = firstWhere (> bound)

-- | O(log n). The entry with the greatest key up to a bound.
lookupLE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLE !bound = lastWhere (<= bound)

-- | O(log n). The entry with the least key from a bound on.
lookupGE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupGE !bound = firstWhere (>= bound)

lastWhere :: (k -> Bool) -> Map k a -> Maybe (k, a)
lastWhere holds = go Tip
  where
    go best Tip = rootEntry best
    go best m@(Bin _ k _ l r) = if holds k then go m r else go best l
{-# INLINE lastWhere #-}

firstWhere :: (k -> Bool) -> Map k a -> Maybe (k, a)
firstWhere holds = go Tip
  where
    go best Tip = rootEntry best
    go best m@(Bin _ k _ l r) = if holds k then go m l else go best r
{-# INLINE firstWhere #-}

rootEntry :: Map k a -> Maybe (k, a)
rootEntry Tip = Nothing
rootEntry (Bin _ k x _ _) = Just (k, x)

-- | O(1). Whether there are no entries.
null :: Map k a -> Bool
null = Foldable.null

-- | O(m log (n/m + 1)). Whether the second map has every entry of the first.
isSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isSubmapOf = isSubmapOfBy (==)

-- | O(m log (n/m + 1)). Whether the second map has every key of the first, with a value that matches.
isSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isSubmapOfBy matches = go
  where
    go Tip _ = True
    go (Bin count k x l r) b = count <= size b && maybe False (matches x) found && go l below && go r above
      where
        Split below found above = splitAround k b

-- | 'isSubmapOf', and smaller.
isProperSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isProperSubmapOf = isProperSubmapOfBy (==)

-- | 'isSubmapOfBy', and smaller.
isProperSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isProperSubmapOfBy matches a b = size a < size b && isSubmapOfBy matches a b

-- | O(m log (n/m + 1)). Whether no key is in both maps.
disjoint :: Ord k => Map k a -> Map k b -> Bool
disjoint Tip _ = True
disjoint _ Tip = True
disjoint (Bin _ k _ l r) b = case splitAround k b of
  Split below found above -> isNothing found && disjoint l below && disjoint r above

-- | O(n). Whether the tree is ordered and balanced.
valid :: Ord k => Map k a -> Bool
valid = Set.valid . keysSet

-- | O(m log (n/m + 1)). The entries of the first map whose keys the second lacks.
difference :: Ord k => Map k a -> Map k b -> Map k a
difference Tip _ = Tip
difference a Tip = a
difference a (Bin _ k _ l r) = case splitAround k a of
  Split below _ above -> remainder a (difference below l) (difference above r)

-- | Joins what is left of a map, which is shared if nothing is gone.
remainder :: Map k a -> Map k a -> Map k a -> Map k a
remainder whole l r = if size l + size r == size whole then whole else append l r

-- | 'difference'.
(\\) :: Ord k => Map k a -> Map k b -> Map k a
(\\) = difference

-- | O(m log (n/m + 1)). The entries of the first map whose keys the second has too.
intersection :: Ord k => Map k a -> Map k b -> Map k a
intersection Tip _ = Tip
intersection _ Tip = Tip
intersection (Bin _ k x l r) b = case splitAround k b of
  Split below found above -> linkMaybe Lazy k (x <$ found) (intersection l below) (intersection r above)

-- | O(m log (n/m + 1)). The entries whose keys are in a set.
restrictKeys :: Ord k => Map k a -> Set k -> Map k a
restrictKeys Tip _ = Tip
restrictKeys _ Set.Tip = Tip
restrictKeys (Bin _ k x l r) set = case Set.splitMember k set of
  (below, found, above) ->
    linkMaybe Lazy k (if found then Just x else Nothing) (restrictKeys l below) (restrictKeys r above)

-- | O(m log (n/m + 1)). The entries whose keys are not in a set.
withoutKeys :: Ord k => Map k a -> Set k -> Map k a
withoutKeys Tip _ = Tip
withoutKeys m Set.Tip = m
withoutKeys m (Set.Bin _ k l r) = case splitAround k m of
  Split below _ above -> remainder m (withoutKeys below l) (withoutKeys above r)

-- | O(n log m). Looks each value of the second map up in the first.
compose :: Ord b => Map b c -> Map a b -> Map a c
compose outer = go
  where
    go Tip = Tip
    go (Bin _ k x l r) = linkMaybe Lazy k (lookup x outer) (go l) (go r)

-- | O(n log n). Changes each key. Where several meet, the value of the greatest is kept.
mapKeys :: Ord j => (k -> j) -> Map k a -> Map j a
mapKeys f m = fromList Lazy [(f k, x) | (k, x) <- toAscList m]

-- | O(n). 'mapKeys', for a function that keeps the order strictly; that is not checked.
mapKeysMonotonic :: (k -> j) -> Map k a -> Map j a
mapKeysMonotonic _ Tip = Tip
mapKeysMonotonic f (Bin count k x l r) = Bin count (f k) x (mapKeysMonotonic f l) (mapKeysMonotonic f r)

-- | O(n). Folds the values from the right.
foldr :: (a -> b -> b) -> b -> Map k a -> b
foldr = Foldable.foldr
{-# INLINE foldr #-}

-- | O(n). Folds the values from the left.
foldl :: (b -> a -> b) -> b -> Map k a -> b
foldl = Foldable.foldl

-- | O(n). Folds the values from the right, evaluating each step.
foldr' :: (a -> b -> b) -> b -> Map k a -> b
foldr' = Foldable.foldr'

-- | O(n). Folds the values from the left, evaluating each step.
foldl' :: (b -> a -> b) -> b -> Map k a -> b
foldl' = Foldable.foldl'
{-# INLINE foldl' #-}

-- | O(n). The values, in the order of their keys.
elems :: Map k a -> [a]
elems m = build (\cons nil -> foldr cons nil m)
{-# INLINE elems #-}

-- | O(n). The keys in ascending order.
keys :: Map k a -> [k]
keys m = build (\cons nil -> foldrWithKey (\k _ -> cons k) nil m)
{-# INLINE keys #-}

-- | 'toAscList'.
assocs :: Map k a -> [(k, a)]
assocs = toAscList
{-# INLINE assocs #-}

-- | O(n). The keys as a set.
keysSet :: Map k a -> Set k
keysSet Tip = Set.Tip
keysSet (Bin count k _ l r) = Set.Bin count k (keysSet l) (keysSet r)

-- | 'toAscList'.
toList :: Map k a -> [(k, a)]
toList = toAscList
{-# INLINE toList #-}

-- | O(n). The entries in descending order.
toDescList :: Map k a -> [(k, a)]
toDescList m = build (\cons nil -> foldlWithKey (\rest k x -> cons (k, x) rest) nil m)
{-# INLINE toDescList #-}

-- | O(n). The entries whose values pass a test.
filter :: (a -> Bool) -> Map k a -> Map k a
filter keep = filterWithKey (const keep)

-- | O(n). The entries that pass a test.
filterWithKey :: (k -> a -> Bool) -> Map k a -> Map k a
filterWithKey keep = go
  where
    go Tip = Tip
    go m@(Bin count k x l r)
      | not (keep k x) = append l' r'
      | size l' + size r' + 1 == count = m
      | otherwise = link k x l' r'
      where
        !l' = go l
        !r' = go r
{-# INLINE filterWithKey #-}

-- | O(n). The entries whose values pass a test, and the others.
partition :: (a -> Bool) -> Map k a -> (Map k a, Map k a)
partition test = partitionWithKey (const test)

-- | O(n). The entries that pass a test, and the others.
partitionWithKey :: (k -> a -> Bool) -> Map k a -> (Map k a, Map k a)
partitionWithKey test = mapEitherWithKey Lazy (\k x -> if test k x then Left x else Right x)

-- | O(log n). The entries whose keys pass a test, which must hold up to some key and never after.
takeWhileAntitone :: (k -> Bool) -> Map k a -> Map k a
takeWhileAntitone holds m = take (countWhile holds m) m

-- | O(log n). What 'takeWhileAntitone' leaves.
dropWhileAntitone :: (k -> Bool) -> Map k a -> Map k a
dropWhileAntitone holds m = drop (countWhile holds m) m

-- | O(log n). 'takeWhileAntitone' and 'dropWhileAntitone'.
spanAntitone :: (k -> Bool) -> Map k a -> (Map k a, Map k a)
spanAntitone holds m = splitAt (countWhile holds m) m

countWhile :: (k -> Bool) -> Map k a -> Int
countWhile holds = go 0
  where
    go !count Tip = count
    go count (Bin _ k _ l r) = if holds k then go (count + size l + 1) r else go count l

-- | O(log n). The entries below and above a key.
split :: Ord k => k -> Map k a -> (Map k a, Map k a)
split pivot m = case splitAround pivot m of Split below _ above -> (below, above)

-- | O(log n). 'split', with the key's value.
splitLookup :: Ord k => k -> Map k a -> (Map k a, Maybe a, Map k a)
splitLookup pivot m = case splitAround pivot m of Split below found above -> (below, found, above)

-- | O(1). Pieces in ascending order, for working on in parallel.
splitRoot :: Map k a -> [Map k a]
splitRoot Tip = []
splitRoot (Bin _ k x l r) = [l, leaf k x, r]

-- | O(log n). How many keys lie below this one, if it is there.
lookupIndex :: Ord k => k -> Map k a -> Maybe Int
lookupIndex !key = go 0
  where
    go !_ Tip = Nothing
    go before (Bin _ k _ l r) = case compare key k of
      LT -> go before l
      GT -> go (before + size l + 1) r
      EQ -> Just $! before + size l

-- | O(log n). 'lookupIndex' of a key that must be there.
findIndex :: Ord k => k -> Map k a -> Int
findIndex key = fromMaybe (error "Map.findIndex: element is not in the map") . lookupIndex key

-- | O(log n). The entry at an index, from zero.
elemAt :: Int -> Map k a -> (k, a)
elemAt !_ Tip = error "Map.elemAt: index out of range"
elemAt index (Bin _ k x l r) = case compare index (size l) of
  LT -> elemAt index l
  GT -> elemAt (index - size l - 1) r
  EQ -> (k, x)

-- | O(log n). Removes the entry at an index.
deleteAt :: Int -> Map k a -> Map k a
deleteAt index m
  | index < 0 || index >= size m = error "Map.deleteAt: index out of range"
  | otherwise = updateAt Lazy (\_ _ -> Nothing) index m

-- | O(log n). The entries with the least keys.
take :: Int -> Map k a -> Map k a
take n (Bin count k x l r)
  | n <= size l = take n l
  | n < count = link k x l (take (n - size l - 1) r)
take _ m = m

-- | O(log n). All but the entries with the least keys.
drop :: Int -> Map k a -> Map k a
drop n (Bin _ k x l r)
  | n > size l = drop (n - size l - 1) r
  | n > 0 = link k x (drop n l) r
drop _ m = m

-- | O(log n). 'take' and 'drop'.
splitAt :: Int -> Map k a -> (Map k a, Map k a)
splitAt n m = pair (Halves (take n m) (drop n m))

-- | O(log n). The entry with the least key, which must exist.
findMin :: Map k a -> (k, a)
findMin = fromMaybe (error "Map.findMin: empty map has no minimal element") . lookupMin

-- | O(log n). The entry with the greatest key, which must exist.
findMax :: Map k a -> (k, a)
findMax = fromMaybe (error "Map.findMax: empty map has no maximal element") . lookupMax

-- | O(log n). 'minViewWithKey' of a map that must not be empty.
deleteFindMin :: Map k a -> ((k, a), Map k a)
deleteFindMin =
  fromMaybe (error "Map.deleteFindMin: can not return the minimal element of an empty map", Tip) . minViewWithKey

-- | O(log n). 'maxViewWithKey' of a map that must not be empty.
deleteFindMax :: Map k a -> ((k, a), Map k a)
deleteFindMax =
  fromMaybe (error "Map.deleteFindMax: can not return the maximal element of an empty map", Tip) . maxViewWithKey

-- | O(log n). The value of the least key, and the other entries.
minView :: Map k a -> Maybe (a, Map k a)
minView = fmap (first snd) . minViewWithKey

-- | O(log n). The value of the greatest key, and the other entries.
maxView :: Map k a -> Maybe (a, Map k a)
maxView = fmap (first snd) . maxViewWithKey

-- | O(log n). The entry with the least key, and the others.
minViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
minViewWithKey m = lookupMin m >>= \entry -> Just $! (entry,) $! deleteMin m
{-# INLINE minViewWithKey #-}

-- | O(log n). The entry with the greatest key, and the others.
maxViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
maxViewWithKey m = lookupMax m >>= \entry -> Just $! (entry,) $! deleteMax m
{-# INLINE maxViewWithKey #-}
