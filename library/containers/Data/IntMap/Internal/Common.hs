-- | The functions that lazy and strict maps share, since they store no new values.
-- W is the number of bits in a key, or the number of entries if that is less.
module Data.IntMap.Internal.Common
  ( IntMap, Key, empty, delete
    -- * Queries
  , lookup, (!?), (!), member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size
  , isSubmapOf, isSubmapOfBy, isProperSubmapOf, isProperSubmapOfBy, disjoint
    -- * Combining
  , union, unions, difference, (\\), intersection, restrictKeys, withoutKeys, compose
    -- * Keys
  , mapKeys, mapKeysMonotonic
    -- * Folding
  , foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey
  , elems, keys, assocs, keysSet, toList, toAscList, toDescList
    -- * Filtering
  , filter, filterWithKey, partition, partitionWithKey, split, splitLookup, splitRoot
    -- * The least and the greatest key
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax
  , minView, maxView, minViewWithKey, maxViewWithKey
  ) where

import Control.Applicative ((<|>))
import Data.Bifunctor (first)
import Data.Containers.Branch
import Data.Containers.Strictness
import qualified Data.Foldable as Foldable
import Data.IntMap.Internal
import Data.IntMap.Internal.Storing (mapEitherWithKey, mapMaybeWithKey)
import Data.IntSet (IntSet)
import qualified Data.IntSet as IntSet
import Data.Maybe (fromMaybe, isJust)
import GHC.Exts (build)
import Prelude hiding (filter, foldl, foldr, lookup, null)

infixl 9 !, !?, \\

-- | O(1). No entries.
empty :: IntMap a
empty = Nil

-- | O(W). Removes a key, if it is there.
delete :: Key -> IntMap a -> IntMap a
delete = edit (const Nil) (const Nil)

-- | 'lookup', flipped.
(!?) :: IntMap a -> Key -> Maybe a
m !? key = lookup key m

-- | O(W). The value of a key that must be there.
(!) :: IntMap a -> Key -> a
m ! key = fromMaybe (error ("IntMap.!: key " ++ show key ++ " is not an element of the map")) (lookup key m)

-- | O(W). Whether a key is there.
member :: Key -> IntMap a -> Bool
member key m = isJust (lookup key m)

-- | O(W). Whether a key is missing.
notMember :: Key -> IntMap a -> Bool
notMember key = not . member key

-- | O(W). The entry with the greatest key below a bound.
lookupLT :: Key -> IntMap a -> Maybe (Key, a)
lookupLT bound m = if bound == minBound then Nothing else lookupLE (bound - 1) m

-- | O(W). The entry with the least key above a bound.
lookupGT :: Key -> IntMap a -> Maybe (Key, a)
lookupGT bound m = if bound == maxBound then Nothing else lookupGE (bound + 1) m

-- | O(W). The entry with the greatest key up to a bound.
lookupLE :: Key -> IntMap a -> Maybe (Key, a)
lookupLE !bound (Bin branch l r)
  | bound `goesLeft` branch = lookupLE bound l
  | otherwise = lookupLE bound r <|> lookupMax l
lookupLE bound (Tip k x) | k <= bound = Just (k, x)
lookupLE _ _ = Nothing

-- | O(W). The entry with the least key from a bound on.
lookupGE :: Key -> IntMap a -> Maybe (Key, a)
lookupGE !bound (Bin branch l r)
  | bound `goesLeft` branch = lookupGE bound l <|> lookupMin r
  | otherwise = lookupGE bound r
lookupGE bound (Tip k x) | k >= bound = Just (k, x)
lookupGE _ _ = Nothing

-- | O(1). Whether there are no entries.
null :: IntMap a -> Bool
null = Foldable.null

-- | O(n). The number of keys.
size :: IntMap a -> Int
size = length

-- | Whether the second map has every entry of the first.
isSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isSubmapOf = isSubmapOfBy (==)

-- | Whether the second map has every key of the first, with a value that matches.
isSubmapOfBy :: (a -> b -> Bool) -> IntMap a -> IntMap b -> Bool
isSubmapOfBy matches a b = foldrWithKey (\k x rest -> maybe False (matches x) (lookup k b) && rest) True a

-- | 'isSubmapOf', and smaller.
isProperSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isProperSubmapOf = isProperSubmapOfBy (==)

-- | 'isSubmapOfBy', and smaller.
isProperSubmapOfBy :: (a -> b -> Bool) -> IntMap a -> IntMap b -> Bool
isProperSubmapOfBy matches a b = isSubmapOfBy matches a b && size a < size b

-- | O(n + m). Whether no key is in both maps.
disjoint :: IntMap a -> IntMap b -> Bool
disjoint a b = null (intersection a b)

-- | O(n + m). The entries of the first map whose keys the second lacks.
difference :: IntMap a -> IntMap b -> IntMap a
difference = mergeTrees (\_ _ _ -> Nil) id (const Nil)

-- | 'difference'.
(\\) :: IntMap a -> IntMap b -> IntMap a
(\\) = difference

-- | O(n + m). The entries of the first map whose keys the second has too.
intersection :: IntMap a -> IntMap b -> IntMap a
intersection = mergeTrees (\k x _ -> Tip k x) (const Nil) (const Nil)

-- | O(n + m). The entries whose keys are in a set.
restrictKeys :: IntMap a -> IntSet -> IntMap a
restrictKeys = bySet (const Nil) id

-- | O(n + m). The entries whose keys are not in a set.
withoutKeys :: IntMap a -> IntSet -> IntMap a
withoutKeys = bySet id (const Nil)

-- | Gives one function the subtrees whose keys a set lacks, and the other the leaves that it has.
bySet :: (IntMap a -> IntMap a) -> (IntMap a -> IntMap a) -> IntMap a -> IntSet -> IntMap a
bySet outside inside whole set = go minBound maxBound whole
  where
    go _ _ m@(Tip k _) = if IntSet.member k set then inside m else outside m
    go low high (Bin branch l r)
      | maybe False (<= high) (IntSet.lookupGE low set) =
          fork branch (go low (lowestKey branch - 1) l) (go (lowestKey branch) high r)
    go _ _ m = outside m

-- | O(nW). Looks each value of the second map up in the first.
compose :: IntMap c -> IntMap Int -> IntMap c
compose outer = mapMaybeWithKey Lazy (\_ x -> lookup x outer)

-- | O(nW). Changes each key. Where several meet, the value of the greatest is kept.
mapKeys :: (Key -> Key) -> IntMap a -> IntMap a
mapKeys f = foldlWithKey' (\m k x -> insert (f k) x m) Nil

-- | 'mapKeys', for a function that keeps the order strictly.
mapKeysMonotonic :: (Key -> Key) -> IntMap a -> IntMap a
mapKeysMonotonic = mapKeys

-- | O(n). Folds the values from the right.
foldr :: (a -> b -> b) -> b -> IntMap a -> b
foldr = Foldable.foldr
{-# INLINE foldr #-}

-- | O(n). Folds the values from the left.
foldl :: (b -> a -> b) -> b -> IntMap a -> b
foldl = Foldable.foldl

-- | O(n). Folds the values from the right, evaluating each step.
foldr' :: (a -> b -> b) -> b -> IntMap a -> b
foldr' = Foldable.foldr'

-- | O(n). Folds the values from the left, evaluating each step.
foldl' :: (b -> a -> b) -> b -> IntMap a -> b
foldl' = Foldable.foldl'
{-# INLINE foldl' #-}

-- | O(n). The values, in the order of their keys.
elems :: IntMap a -> [a]
elems m = build (\cons nil -> foldr cons nil m)
{-# INLINE elems #-}

-- | O(n). The keys in ascending order.
keys :: IntMap a -> [Key]
keys m = build (\cons nil -> foldrWithKey (\k _ -> cons k) nil m)
{-# INLINE keys #-}

-- | 'toAscList'.
assocs :: IntMap a -> [(Key, a)]
assocs = toAscList
{-# INLINE assocs #-}

-- | The keys as a set.
keysSet :: IntMap a -> IntSet
keysSet = IntSet.fromDistinctAscList . keys

-- | 'toAscList'.
toList :: IntMap a -> [(Key, a)]
toList = toAscList
{-# INLINE toList #-}

-- | O(n). The entries in descending order.
toDescList :: IntMap a -> [(Key, a)]
toDescList m = build (\cons nil -> foldlWithKey (\rest k x -> cons (k, x) rest) nil m)
{-# INLINE toDescList #-}

-- | O(n). The entries whose values pass a test.
filter :: (a -> Bool) -> IntMap a -> IntMap a
filter keep = filterWithKey (const keep)

-- | O(n). The entries that pass a test.
filterWithKey :: (Key -> a -> Bool) -> IntMap a -> IntMap a
filterWithKey keep = mapMaybeWithKey Lazy (\k x -> if keep k x then Just x else Nothing)
{-# INLINE filterWithKey #-}

-- | O(n). The entries whose values pass a test, and the others.
partition :: (a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partition test = partitionWithKey (const test)

-- | O(n). The entries that pass a test, and the others.
partitionWithKey :: (Key -> a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partitionWithKey test = mapEitherWithKey Lazy (\k x -> if test k x then Left x else Right x)

-- | O(W). The entries below and above a key.
split :: Key -> IntMap a -> (IntMap a, IntMap a)
split !pivot = pair . go
  where
    go (Bin branch l r)
      | pivot `goesLeft` branch, Halves below above <- go l = Halves below (fork branch above r)
      | Halves below above <- go r = Halves (fork branch l below) above
    go m@(Tip k _)
      | k < pivot = Halves m Nil
      | k > pivot = Halves Nil m
    go _ = Halves Nil Nil

-- | O(W). 'split', with the key's value.
splitLookup :: Key -> IntMap a -> (IntMap a, Maybe a, IntMap a)
splitLookup pivot m = case split pivot m of (below, above) -> (below, lookup pivot m, above)

-- | O(1). Pieces in ascending order, for working on in parallel.
splitRoot :: IntMap a -> [IntMap a]
splitRoot (Bin _ l r) = [l, r]
splitRoot Nil = []
splitRoot m = [m]

-- | O(W). The entry with the least key.
lookupMin :: IntMap a -> Maybe (Key, a)
lookupMin (Bin _ l _) = lookupMin l
lookupMin (Tip k x) = Just (k, x)
lookupMin Nil = Nothing

-- | O(W). The entry with the greatest key.
lookupMax :: IntMap a -> Maybe (Key, a)
lookupMax (Bin _ _ r) = lookupMax r
lookupMax (Tip k x) = Just (k, x)
lookupMax Nil = Nothing

-- | O(W). The entry with the least key, which must exist.
findMin :: IntMap a -> (Key, a)
findMin = fromMaybe (error "findMin: empty map has no minimal element") . lookupMin

-- | O(W). The entry with the greatest key, which must exist.
findMax :: IntMap a -> (Key, a)
findMax = fromMaybe (error "findMax: empty map has no maximal element") . lookupMax

-- | O(W). All but the least key.
deleteMin :: IntMap a -> IntMap a
deleteMin (Bin branch l r) = fork branch (deleteMin l) r
deleteMin _ = Nil

-- | O(W). All but the greatest key.
deleteMax :: IntMap a -> IntMap a
deleteMax (Bin branch l r) = fork branch l (deleteMax r)
deleteMax _ = Nil

-- | O(W). 'minViewWithKey' of a map that must not be empty.
deleteFindMin :: IntMap a -> ((Key, a), IntMap a)
deleteFindMin = fromMaybe (error "deleteFindMin: empty map has no minimal element", Nil) . minViewWithKey

-- | O(W). 'maxViewWithKey' of a map that must not be empty.
deleteFindMax :: IntMap a -> ((Key, a), IntMap a)
deleteFindMax = fromMaybe (error "deleteFindMax: empty map has no maximal element", Nil) . maxViewWithKey

-- | O(W). The value of the least key, and the other entries.
minView :: IntMap a -> Maybe (a, IntMap a)
minView = fmap (first snd) . minViewWithKey

-- | O(W). The value of the greatest key, and the other entries.
maxView :: IntMap a -> Maybe (a, IntMap a)
maxView = fmap (first snd) . maxViewWithKey

-- | O(W). The entry with the least key, and the others.
minViewWithKey :: IntMap a -> Maybe ((Key, a), IntMap a)
minViewWithKey m = lookupMin m >>= \entry -> Just $! (entry,) $! deleteMin m
{-# INLINE minViewWithKey #-}

-- | O(W). The entry with the greatest key, and the others.
maxViewWithKey :: IntMap a -> Maybe ((Key, a), IntMap a)
maxViewWithKey m = lookupMax m >>= \entry -> Just $! (entry,) $! deleteMax m
{-# INLINE maxViewWithKey #-}
