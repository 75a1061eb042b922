-- | The algorithms that put new values into a map, once for lazy and strict maps alike.
module Data.IntMap.Internal.Storing
  ( insertWithKey, adjustWithKey, alter, updateWithKey, fromSet, fromDistinctAscList
  , unionWithKey, mergeWithKey, mapMaybeWithKey, traverseMaybeWithKey, mapEitherWithKey
  , mapAccumWithKey, mapAccumRWithKey
  ) where

import Control.Applicative (liftA2)
import Data.Containers.Branch
import Data.Containers.Strictness
import Data.IntMap.Internal
import Data.IntSet (IntSet)
import qualified Data.IntSet as IntSet

-- | Sets a key's value, or combines it with the old one.
insertWithKey :: Strictness -> (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey strictness combine key new =
  edit (\_ -> store strictness new (Tip key)) (\old -> store strictness (combine key new old) (Tip key)) key
{-# INLINE insertWithKey #-}

-- | Changes a key's value, if it has one.
adjustWithKey :: Strictness -> (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey strictness f = updateWithKey strictness (\k old -> Just (f k old))
{-# INLINE adjustWithKey #-}

-- | Adds, changes or removes a key's value.
alter :: Strictness -> (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter strictness f key = edit (\_ -> leafMaybe strictness key (f Nothing)) (leafMaybe strictness key . f . Just) key
{-# INLINE alter #-}

-- | Changes or removes a key's value, if it has one.
updateWithKey :: Strictness -> (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey strictness f key = edit (const Nil) (leafMaybe strictness key . f key) key
{-# INLINE updateWithKey #-}

-- | Gives each element of a set a value.
fromSet :: Strictness -> (Key -> a) -> IntSet -> IntMap a
fromSet strictness f set = fromDistinctAscList strictness [(k, f k) | k <- IntSet.toAscList set]
{-# INLINE fromSet #-}

-- | The map of entries whose keys ascend strictly.
fromDistinctAscList :: Strictness -> [(Key, a)] -> IntMap a
fromDistinctAscList strictness entries = joinAscending Bin Nil keyOf [store strictness x (Tip k) | (k, x) <- entries]
  where
    keyOf (Tip k _) = k
    keyOf _ = 0
{-# INLINE fromDistinctAscList #-}

-- | The entries of either map, combined at the keys of both.
unionWithKey :: Strictness -> (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey strictness combine = mergeTrees (\k x y -> store strictness (combine k x y) (Tip k)) id id
{-# INLINE unionWithKey #-}

-- | Combines the keys of both maps with the first function, and gives the others whole subtrees
-- that only one map has.
mergeWithKey
  :: Strictness -> (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c)
  -> IntMap a -> IntMap b -> IntMap c
mergeWithKey strictness both = mergeTrees (\k x y -> leafMaybe strictness k (both k x y))
{-# INLINE mergeWithKey #-}

-- | Changes or removes each value.
mapMaybeWithKey :: Strictness -> (Key -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey strictness f = go
  where
    go (Bin branch l r) = fork branch (go l) (go r)
    go (Tip k x) = leafMaybe strictness k (f k x)
    go Nil = Nil
{-# INLINE mapMaybeWithKey #-}

-- | Changes or removes each value by an action, in the order of the keys.
traverseMaybeWithKey :: Applicative f => Strictness -> (Key -> a -> f (Maybe b)) -> IntMap a -> f (IntMap b)
traverseMaybeWithKey strictness f = go
  where
    go (Bin branch l r) = liftA2 (fork branch) (go l) (go r)
    go (Tip k x) = leafMaybe strictness k <$> f k x
    go Nil = pure Nil
{-# INLINE traverseMaybeWithKey #-}

-- | Sends each value to one of two maps.
mapEitherWithKey :: Strictness -> (Key -> a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEitherWithKey strictness f = pair . go
  where
    go (Bin branch l r) = case (go l, go r) of
      (Halves firstL secondL, Halves firstR secondR) -> Halves (fork branch firstL firstR) (fork branch secondL secondR)
    go (Tip k x) = case f k x of
      Left y -> Halves (store strictness y (Tip k)) Nil
      Right y -> Halves Nil (store strictness y (Tip k))
    go Nil = Halves Nil Nil
{-# INLINE mapEitherWithKey #-}

-- | Maps with a state that passes from the least key to the greatest.
mapAccumWithKey :: Strictness -> (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumWithKey strictness f = go
  where
    go state (Bin branch l r) = store strictness (Bin branch l' r') (afterRight,)
      where
        (afterLeft, l') = go state l
        (afterRight, r') = go afterLeft r
    go state (Tip k x) = let (after, y) = f state k x in store strictness y (\z -> (after, Tip k z))
    go state Nil = (state, Nil)
{-# INLINE mapAccumWithKey #-}

-- | Maps with a state that passes from the greatest key to the least.
mapAccumRWithKey :: Strictness -> (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumRWithKey strictness f state = fmap mirror . mapAccumWithKey strictness f state . mirror
{-# INLINE mapAccumRWithKey #-}

mirror :: IntMap a -> IntMap a
mirror (Bin branch l r) = Bin branch (mirror r) (mirror l)
mirror m = m
