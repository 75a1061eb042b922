-- | Finite maps with 'Int' keys, and functions that leave values unevaluated.
-- Import this module qualified.
module Data.IntMap.Lazy
  ( module Data.IntMap.Internal.Common
  , singleton, fromSet, fromList, fromListWith, fromListWithKey, fromAscList, fromAscListWith, fromAscListWithKey
  , fromDistinctAscList, findWithDefault, insert, insertWith, insertWithKey, insertLookupWithKey, adjust
  , adjustWithKey, update, updateWithKey, updateLookupWithKey, alter, alterF, updateMin, updateMax
  , updateMinWithKey, updateMaxWithKey, unionWith, unionWithKey, unionsWith, differenceWith, differenceWithKey
  , intersectionWith, intersectionWithKey, mergeWithKey, map, mapWithKey, traverseWithKey, traverseMaybeWithKey
  , mapAccum, mapAccumWithKey, mapAccumRWithKey, mapKeysWith, mapMaybe, mapMaybeWithKey, mapEither, mapEitherWithKey
  ) where

import Data.Containers.Listed (combineRuns)
import Data.Containers.Strictness
import qualified Data.IntMap.Internal as Tree
import Data.IntMap.Internal.Common
import qualified Data.IntMap.Internal.Storing as Storing
import Data.IntSet (IntSet)
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Prelude hiding (lookup, map, null)

-- | O(1). One entry.
singleton :: Key -> a -> IntMap a
singleton key value = store Lazy value (Tree.Tip key)

-- | O(nW). Gives each element of a set a value.
fromSet :: (Key -> a) -> IntSet -> IntMap a
fromSet = Storing.fromSet Lazy

-- | O(nW). Of equal keys, the last is kept.
fromList :: [(Key, a)] -> IntMap a
fromList = Tree.fromList Lazy

-- | O(nW). Combines the values of equal keys; the function takes the later one first.
fromListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWith combine = fromListWithKey (const combine)
{-# INLINE fromListWith #-}

-- | 'fromListWith', given the key too.
fromListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWithKey combine = List.foldl' (\m (key, value) -> insertWithKey combine key value m) empty
{-# INLINE fromListWithKey #-}

-- | 'fromList', for keys that ascend.
fromAscList :: [(Key, a)] -> IntMap a
fromAscList = fromAscListWith const

-- | 'fromListWith', for keys that ascend.
fromAscListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWith combine = fromAscListWithKey (const combine)

-- | 'fromAscListWith', given the key too.
fromAscListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWithKey combine = fromDistinctAscList . combineRuns Lazy combine

-- | O(n). 'fromList', for keys that ascend strictly.
fromDistinctAscList :: [(Key, a)] -> IntMap a
fromDistinctAscList = Storing.fromDistinctAscList Lazy

-- | O(W). A key's value, or the first argument.
findWithDefault :: a -> Key -> IntMap a -> a
findWithDefault fallback key m = fromMaybe fallback (lookup key m)

-- | O(W). Sets a key's value.
insert :: Key -> a -> IntMap a -> IntMap a
insert key value m = store Lazy value (\x -> Tree.insert key x m)

-- | O(W). Sets a key's value, or combines it with the old one; the function takes the new one first.
insertWith :: (a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWith combine = insertWithKey (const combine)
{-# INLINE insertWith #-}

-- | 'insertWith', given the key too.
insertWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey = Storing.insertWithKey Lazy
{-# INLINE insertWithKey #-}

-- | 'insertWithKey', and the old value.
insertLookupWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> (Maybe a, IntMap a)
insertLookupWithKey combine key value m = (lookup key m,) $! insertWithKey combine key value m

-- | O(W). Changes a key's value, if it has one.
adjust :: (a -> a) -> Key -> IntMap a -> IntMap a
adjust f = adjustWithKey (const f)
{-# INLINE adjust #-}

-- | 'adjust', given the key too.
adjustWithKey :: (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey = Storing.adjustWithKey Lazy
{-# INLINE adjustWithKey #-}

-- | O(W). Changes or removes a key's value, if it has one.
update :: (a -> Maybe a) -> Key -> IntMap a -> IntMap a
update f = updateWithKey (const f)

-- | 'update', given the key too.
updateWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey = Storing.updateWithKey Lazy

-- | 'updateWithKey', and the old value.
updateLookupWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> (Maybe a, IntMap a)
updateLookupWithKey f key m = (lookup key m,) $! updateWithKey f key m

-- | O(W). Adds, changes or removes a key's value.
alter :: (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter = Storing.alter Lazy
{-# INLINE alter #-}

-- | 'alter', by an action.
alterF :: Functor f => (Maybe a -> f (Maybe a)) -> Key -> IntMap a -> f (IntMap a)
alterF f key m = (\new -> alter (const new) key m) <$> f (lookup key m)

-- | O(W). Changes or removes the value of the least key.
updateMin :: (a -> Maybe a) -> IntMap a -> IntMap a
updateMin f = updateMinWithKey (const f)

-- | O(W). Changes or removes the value of the greatest key.
updateMax :: (a -> Maybe a) -> IntMap a -> IntMap a
updateMax f = updateMaxWithKey (const f)

-- | 'updateMin', given the key too.
updateMinWithKey :: (Key -> a -> Maybe a) -> IntMap a -> IntMap a
updateMinWithKey f m = maybe m (\(key, _) -> updateWithKey f key m) (lookupMin m)

-- | 'updateMax', given the key too.
updateMaxWithKey :: (Key -> a -> Maybe a) -> IntMap a -> IntMap a
updateMaxWithKey f m = maybe m (\(key, _) -> updateWithKey f key m) (lookupMax m)

-- | 'union', combining the values at keys of both maps.
unionWith :: (a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWith combine = unionWithKey (const combine)
{-# INLINE unionWith #-}

-- | 'unionWith', given the key too.
unionWithKey :: (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey = Storing.unionWithKey Lazy
{-# INLINE unionWithKey #-}

-- | 'unionWith', from the left.
unionsWith :: Foldable f => (a -> a -> a) -> f (IntMap a) -> IntMap a
unionsWith combine = List.foldl' (unionWith combine) empty

-- | 'difference', where a function may keep a value at a key of both maps.
differenceWith :: (a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWith f = differenceWithKey (const f)

-- | 'differenceWith', given the key too.
differenceWithKey :: (Key -> a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWithKey f = mergeWithKey f id (const empty)

-- | 'intersection', combining the values.
intersectionWith :: (a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWith combine = intersectionWithKey (const combine)

-- | 'intersectionWith', given the key too.
intersectionWithKey :: (Key -> a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWithKey combine = mergeWithKey (\key x y -> Just (combine key x y)) (const empty) (const empty)

-- | Combines the keys of both maps with the first function. The other two get the parts that only
-- one map has, and must not add keys.
mergeWithKey
  :: (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
mergeWithKey = Storing.mergeWithKey Lazy
{-# INLINE mergeWithKey #-}

-- | O(n). Replaces each value.
map :: (a -> b) -> IntMap a -> IntMap b
map f = mapWithKey (const f)
{-# INLINE map #-}

-- | 'map', given the key too.
mapWithKey :: (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey = Tree.mapWithKey Lazy
{-# INLINE mapWithKey #-}

-- | O(n). Replaces each value by the result of an action, in the order of the keys.
traverseWithKey :: Applicative f => (Key -> a -> f b) -> IntMap a -> f (IntMap b)
traverseWithKey = Tree.traverseWithKey Lazy

-- | 'traverseWithKey', which may remove values.
traverseMaybeWithKey :: Applicative f => (Key -> a -> f (Maybe b)) -> IntMap a -> f (IntMap b)
traverseMaybeWithKey = Storing.traverseMaybeWithKey Lazy

-- | O(n). Maps with a state that passes from the least key to the greatest.
mapAccum :: (s -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccum f = mapAccumWithKey (\state _ -> f state)

-- | 'mapAccum', given the key too.
mapAccumWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumWithKey = Storing.mapAccumWithKey Lazy

-- | 'mapAccumWithKey', from the greatest key to the least.
mapAccumRWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumRWithKey = Storing.mapAccumRWithKey Lazy

-- | 'mapKeys', combining values where keys meet; the function takes that of the greater key first.
mapKeysWith :: (a -> a -> a) -> (Key -> Key) -> IntMap a -> IntMap a
mapKeysWith combine f m = fromListWith combine [(f key, value) | (key, value) <- toAscList m]

-- | O(n). Changes or removes each value.
mapMaybe :: (a -> Maybe b) -> IntMap a -> IntMap b
mapMaybe f = mapMaybeWithKey (const f)

-- | 'mapMaybe', given the key too.
mapMaybeWithKey :: (Key -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey = Storing.mapMaybeWithKey Lazy

-- | O(n). Sends each value to one of two maps.
mapEither :: (a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEither f = mapEitherWithKey (const f)

-- | 'mapEither', given the key too.
mapEitherWithKey :: (Key -> a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEitherWithKey = Storing.mapEitherWithKey Lazy
