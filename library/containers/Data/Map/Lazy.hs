-- | Finite maps with ordered keys, and functions that leave values unevaluated.
-- Import this module qualified.
module Data.Map.Lazy
  ( module Data.Map.Internal.Common
  , singleton, fromSet, fromList, fromListWith, fromListWithKey, fromAscList, fromAscListWith, fromAscListWithKey
  , fromDistinctAscList, fromDescList, fromDescListWith, fromDescListWithKey, fromDistinctDescList, findWithDefault
  , insert, insertWith, insertWithKey, insertLookupWithKey, adjust, adjustWithKey, update, updateWithKey
  , updateLookupWithKey, alter, alterF, updateAt, updateMin, updateMax, updateMinWithKey, updateMaxWithKey
  , unionWith, unionWithKey, unionsWith, differenceWith, differenceWithKey, intersectionWith, intersectionWithKey
  , mergeWithKey, map, mapWithKey, traverseWithKey, traverseMaybeWithKey, mapAccum, mapAccumWithKey
  , mapAccumRWithKey, mapKeysWith, mapMaybe, mapMaybeWithKey, mapEither, mapEitherWithKey
  ) where

import Control.Applicative ((<|>))
import Data.Containers.Listed (combineRuns)
import Data.Containers.Strictness
import qualified Data.List as List
import qualified Data.Map.Internal as Tree
import Data.Map.Internal.Common
import qualified Data.Map.Internal.Storing as Storing
import Data.Maybe (fromMaybe)
import Data.Set (Set)
import Prelude hiding (lookup, map, null)

-- | O(1). One entry.
singleton :: k -> a -> Map k a
singleton key value = store Lazy value (Tree.leaf key)

-- | O(n). Gives each element of a set a value.
fromSet :: (k -> a) -> Set k -> Map k a
fromSet = Storing.fromSet Lazy

-- | O(n log n). Of equal keys, the last is kept.
fromList :: Ord k => [(k, a)] -> Map k a
fromList = Tree.fromList Lazy

-- | O(n log n). Combines the values of equal keys; the function takes the later one first.
fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith combine = fromListWithKey (const combine)
{-# INLINE fromListWith #-}

-- | 'fromListWith', given the key too.
fromListWithKey :: Ord k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromListWithKey combine = List.foldl' (\m (key, value) -> insertWithKey combine key value m) empty
{-# INLINE fromListWithKey #-}

-- | 'fromList', for keys that ascend; that is not checked.
fromAscList :: Eq k => [(k, a)] -> Map k a
fromAscList = fromAscListWith const

-- | 'fromListWith', for keys that ascend; that is not checked.
fromAscListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWith combine = fromAscListWithKey (const combine)

-- | 'fromAscListWith', given the key too.
fromAscListWithKey :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWithKey combine = fromDistinctAscList . combineRuns Lazy combine

-- | 'fromList', for keys that ascend strictly; that is not checked.
fromDistinctAscList :: [(k, a)] -> Map k a
fromDistinctAscList = Tree.fromDistinctAscList Lazy

-- | 'fromList', for keys that descend; that is not checked.
fromDescList :: Eq k => [(k, a)] -> Map k a
fromDescList = fromDescListWith const

-- | 'fromListWith', for keys that descend; that is not checked.
fromDescListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromDescListWith combine = fromDescListWithKey (const combine)

-- | 'fromDescListWith', given the key too.
fromDescListWithKey :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromDescListWithKey combine = fromDistinctDescList . combineRuns Lazy combine

-- | 'fromList', for keys that descend strictly; that is not checked.
fromDistinctDescList :: [(k, a)] -> Map k a
fromDistinctDescList = fromDistinctAscList . reverse

-- | O(log n). A key's value, or the first argument.
findWithDefault :: Ord k => a -> k -> Map k a -> a
findWithDefault fallback key m = fromMaybe fallback (lookup key m)

-- | O(log n). Sets a key's value.
insert :: Ord k => k -> a -> Map k a -> Map k a
insert key value m = store Lazy value (\x -> Tree.insert key x m)

-- | O(log n). Sets a key's value, or combines it with the old one; the function takes the new one first.
insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith combine = insertWithKey (const combine)
{-# INLINE insertWith #-}

-- | 'insertWith', given the key too.
insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey = Storing.insertWithKey Lazy
{-# INLINE insertWithKey #-}

-- | 'insertWithKey', and the old value.
insertLookupWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> (Maybe a, Map k a)
insertLookupWithKey combine key value m = (lookup key m,) $! insertWithKey combine key value m

-- | O(log n). Changes a key's value, if it has one.
adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f = adjustWithKey (const f)
{-# INLINE adjust #-}

-- | 'adjust', given the key too.
adjustWithKey :: Ord k => (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey = Storing.adjustWithKey Lazy
{-# INLINE adjustWithKey #-}

-- | O(log n). Changes or removes a key's value, if it has one.
update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f = updateWithKey (const f)

-- | 'update', given the key too.
updateWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey = Storing.updateWithKey Lazy

-- | 'updateWithKey', and the new value, or the old one if it was removed.
updateLookupWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> (Maybe a, Map k a)
updateLookupWithKey f key m = let !changed = updateWithKey f key m in (lookup key changed <|> lookup key m, changed)

-- | O(log n). Adds, changes or removes a key's value.
alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter = Storing.alter Lazy
{-# INLINE alter #-}

-- | 'alter', by an action.
alterF :: (Ord k, Functor f) => (Maybe a -> f (Maybe a)) -> k -> Map k a -> f (Map k a)
alterF f key m = (\new -> alter (const new) key m) <$> f (lookup key m)

-- | O(log n). Changes or removes the value at an index.
updateAt :: (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
updateAt = Storing.updateAt Lazy

-- | O(log n). Changes or removes the value of the least key.
updateMin :: (a -> Maybe a) -> Map k a -> Map k a
updateMin f = updateMinWithKey (const f)

-- | O(log n). Changes or removes the value of the greatest key.
updateMax :: (a -> Maybe a) -> Map k a -> Map k a
updateMax f = updateMaxWithKey (const f)

-- | 'updateMin', given the key too.
updateMinWithKey :: (k -> a -> Maybe a) -> Map k a -> Map k a
updateMinWithKey f m = if null m then m else updateAt f 0 m

-- | 'updateMax', given the key too.
updateMaxWithKey :: (k -> a -> Maybe a) -> Map k a -> Map k a
updateMaxWithKey f m = if null m then m else updateAt f (size m - 1) m

-- | 'union', combining the values at keys of both maps.
unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith combine = unionWithKey (const combine)
{-# INLINE unionWith #-}

-- | 'unionWith', given the key too.
unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey = Storing.unionWithKey Lazy
{-# INLINE unionWithKey #-}

-- | 'unionWith', from the left.
unionsWith :: (Foldable f, Ord k) => (a -> a -> a) -> f (Map k a) -> Map k a
unionsWith combine = List.foldl' (unionWith combine) empty

-- | 'difference', where a function may keep a value at a key of both maps.
differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f = differenceWithKey (const f)

-- | 'differenceWith', given the key too.
differenceWithKey :: Ord k => (k -> a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWithKey f = mergeWithKey f id (const empty)

-- | 'intersection', combining the values.
intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith combine = intersectionWithKey (const combine)

-- | 'intersectionWith', given the key too.
intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey combine = mergeWithKey (\key x y -> Just (combine key x y)) (const empty) (const empty)

-- | Combines the keys of both maps with the first function. The other two get the parts that only
-- one map has, and must not add keys.
mergeWithKey
  :: Ord k => (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
mergeWithKey = Storing.mergeWithKey Lazy
{-# INLINE mergeWithKey #-}

-- | O(n). Replaces each value.
map :: (a -> b) -> Map k a -> Map k b
map f = mapWithKey (const f)
{-# INLINE map #-}

-- | 'map', given the key too.
mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey = Tree.mapWithKey Lazy
{-# INLINE mapWithKey #-}

-- | O(n). Replaces each value by the result of an action, in the order of the keys.
traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey = Tree.traverseWithKey Lazy

-- | 'traverseWithKey', which may remove values.
traverseMaybeWithKey :: Applicative f => (k -> a -> f (Maybe b)) -> Map k a -> f (Map k b)
traverseMaybeWithKey = Storing.traverseMaybeWithKey Lazy

-- | O(n). Maps with a state that passes from the least key to the greatest.
mapAccum :: (s -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccum f = mapAccumWithKey (\state _ -> f state)

-- | 'mapAccum', given the key too.
mapAccumWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumWithKey = Storing.mapAccumWithKey Lazy

-- | 'mapAccumWithKey', from the greatest key to the least.
mapAccumRWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumRWithKey = Storing.mapAccumRWithKey Lazy

-- | 'mapKeys', combining values where keys meet; the function takes that of the greater key first.
mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith combine f m = fromListWith combine [(f key, value) | (key, value) <- toAscList m]

-- | O(n). Changes or removes each value.
mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f = mapMaybeWithKey (const f)

-- | 'mapMaybe', given the key too.
mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey = Storing.mapMaybeWithKey Lazy

-- | O(n). Sends each value to one of two maps.
mapEither :: (a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEither f = mapEitherWithKey (const f)

-- | 'mapEither', given the key too.
mapEitherWithKey :: (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEitherWithKey = Storing.mapEitherWithKey Lazy
