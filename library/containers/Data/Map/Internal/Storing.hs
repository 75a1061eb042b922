-- | The algorithms that put new values into a map, once for lazy and strict maps alike.
module Data.Map.Internal.Storing
  ( insertWithKey, adjustWithKey, alter, updateWithKey, updateAt, fromSet
  , unionWithKey, mergeWithKey, mapMaybeWithKey, traverseMaybeWithKey, mapEitherWithKey
  , mapAccumWithKey, mapAccumRWithKey
  ) where

import Control.Applicative (liftA2)
import Data.Containers.Strictness
import Data.Map.Internal
import qualified Data.Set.Internal as Set

-- | Sets a key's value, or combines it with the old one.
insertWithKey :: Ord k => Strictness -> (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey strictness combine !key new = go
  where
    go Tip = store strictness new (leaf key)
    go (Bin count k old l r) = case compare key k of
      LT -> balanceLeft k old (go l) r
      GT -> balanceRight k old l (go r)
      EQ -> store strictness (combine key new old) (\x -> Bin count key x l r)
{-# INLINE insertWithKey #-}

-- | Changes a key's value, if it has one.
adjustWithKey :: Ord k => Strictness -> (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey strictness f !key = go
  where
    go Tip = Tip
    go (Bin count k old l r) = case compare key k of
      LT -> Bin count k old (go l) r
      GT -> Bin count k old l (go r)
      EQ -> store strictness (f k old) (\x -> Bin count k x l r)
{-# INLINE adjustWithKey #-}

-- | Adds, changes or removes a key's value.
alter :: Ord k => Strictness -> (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter strictness f = edit strictness (f Nothing) (\_ old -> f (Just old))
{-# INLINE alter #-}

-- | Changes or removes a key's value, if it has one.
updateWithKey :: Ord k => Strictness -> (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey strictness = edit strictness Nothing
{-# INLINE updateWithKey #-}

edit :: Ord k => Strictness -> Maybe a -> (k -> a -> Maybe a) -> k -> Map k a -> Map k a
edit strictness ifMissing ifPresent !key = go
  where
    go Tip = maybe Tip (\new -> store strictness new (leaf key)) ifMissing
    go (Bin count k old l r) = case compare key k of
      LT -> balance k old (go l) r
      GT -> balance k old l (go r)
      EQ -> maybe (glue l r) (\new -> store strictness new (\x -> Bin count k x l r)) (ifPresent k old)
{-# INLINE edit #-}

-- | Changes or removes the value at an index.
updateAt :: Strictness -> (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
updateAt strictness f = go
  where
    go !_ Tip = error "Map.updateAt: index out of range"
    go index (Bin count k old l r) = case compare index (size l) of
      LT -> balanceRight k old (go index l) r
      GT -> balanceLeft k old l (go (index - size l - 1) r)
      EQ -> maybe (glue l r) (\new -> store strictness new (\x -> Bin count k x l r)) (f k old)
{-# INLINE updateAt #-}

-- | Gives each element of a set a value.
fromSet :: Strictness -> (k -> a) -> Set.Set k -> Map k a
fromSet strictness f = go
  where
    go Set.Tip = Tip
    go (Set.Bin count k l r) = store strictness (f k) (\x -> Bin count k x (go l) (go r))
{-# INLINE fromSet #-}

-- | The entries of either map, combined at the keys of both.
unionWithKey :: Ord k => Strictness -> (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey strictness combine = mergeWithKey strictness (\k x y -> Just (combine k x y)) id id
{-# INLINE unionWithKey #-}

-- | Combines the keys of both maps with the first function, and gives the others whole subtrees
-- that only one map has.
mergeWithKey
  :: Ord k
  => Strictness -> (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c)
  -> Map k a -> Map k b -> Map k c
mergeWithKey strictness both onlyFirst onlySecond = go
  where
    go Tip b = onlySecond b
    go a Tip = onlyFirst a
    go (Bin _ k x l r) b = case found of
      Just y -> linkMaybe strictness k (both k x y) l' r'
      Nothing -> case onlyFirst (leaf k x) of
        Tip -> append l' r'
        Bin _ _ y _ _ -> link k y l' r'
      where
        !(Split below found above) = splitAround k b
        !l' = go l below
        !r' = go r above
{-# INLINE mergeWithKey #-}

-- | Changes or removes each value.
mapMaybeWithKey :: Strictness -> (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey strictness f = go
  where
    go Tip = Tip
    go (Bin _ k x l r) = linkMaybe strictness k (f k x) (go l) (go r)
{-# INLINE mapMaybeWithKey #-}

-- | Changes or removes each value by an action, in the order of the keys.
traverseMaybeWithKey :: Applicative f => Strictness -> (k -> a -> f (Maybe b)) -> Map k a -> f (Map k b)
traverseMaybeWithKey strictness f = go
  where
    go Tip = pure Tip
    go (Bin _ k x l r) = liftA2 (flip (linkMaybe strictness k)) (go l) (f k x) <*> go r
{-# INLINE traverseMaybeWithKey #-}

-- | Sends each value to one of two maps.
mapEitherWithKey :: Strictness -> (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEitherWithKey strictness f = pair . go
  where
    go Tip = Halves Tip Tip
    go (Bin _ k x l r) = case f k x of
      Left y -> Halves (linkMaybe strictness k (Just y) firstL firstR) (append secondL secondR)
      Right y -> Halves (append firstL firstR) (linkMaybe strictness k (Just y) secondL secondR)
      where
        !(Halves firstL secondL) = go l
        !(Halves firstR secondR) = go r
{-# INLINE mapEitherWithKey #-}

-- | Maps with a state that passes from the least key to the greatest.
mapAccumWithKey :: Strictness -> (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumWithKey strictness f = go
  where
    go state Tip = (state, Tip)
    go state (Bin count k x l r) = store strictness y (\z -> (afterRight, Bin count k z l' r'))
      where
        (afterLeft, l') = go state l
        (afterRoot, y) = f afterLeft k x
        (afterRight, r') = go afterRoot r
{-# INLINE mapAccumWithKey #-}

-- | Maps with a state that passes from the greatest key to the least.
mapAccumRWithKey :: Strictness -> (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumRWithKey strictness f state = fmap mirror . mapAccumWithKey strictness f state . mirror
{-# INLINE mapAccumRWithKey #-}

mirror :: Map k a -> Map k a
mirror Tip = Tip
mirror (Bin count k x l r) = Bin count k x (mirror r) (mirror l)
