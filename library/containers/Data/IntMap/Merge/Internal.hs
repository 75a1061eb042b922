-- | Merging two maps by a tactic for the keys of each alone, and one for the keys of both.
module Data.IntMap.Merge.Internal
  ( WhenMissing, SimpleWhenMissing, WhenMatched, SimpleWhenMatched, runWhenMissing, runWhenMatched, merge, mergeA
  , dropMissing, preserveMissing, preserveMissing', filterMissing, filterAMissing, missingWith, matchedWith
  , lmapWhenMissing, contramapFirstWhenMatched, contramapSecondWhenMatched
  ) where

import Data.Containers.Branch
import Data.Containers.Strictness
import Data.Functor.Identity (Identity (..))
import Data.IntMap.Internal
import Data.IntMap.Internal.Common (filterWithKey)
import Data.IntMap.Internal.Storing (traverseMaybeWithKey)

-- | What to do with the keys that only one map has: with a whole subtree, and with one key.
data WhenMissing f x y = WhenMissing {onSubtree :: IntMap x -> f (IntMap y), runWhenMissing :: Key -> x -> f (Maybe y)}

-- | What to do with the keys that both maps have.
newtype WhenMatched f x y z = WhenMatched {runWhenMatched :: Key -> x -> y -> f (Maybe z)}

-- | 'WhenMissing' without effects.
type SimpleWhenMissing = WhenMissing Identity

-- | 'WhenMatched' without effects.
type SimpleWhenMatched = WhenMatched Identity

-- | Changes or removes each value.
missingWith :: Applicative f => Strictness -> (Key -> x -> f (Maybe y)) -> WhenMissing f x y
missingWith strictness f = WhenMissing (traverseMaybeWithKey strictness f) (\k x -> stored strictness <$> f k x)

-- | Combines or removes each pair of values.
matchedWith :: Functor f => Strictness -> (Key -> x -> y -> f (Maybe z)) -> WhenMatched f x y z
matchedWith strictness f = WhenMatched (\k x y -> stored strictness <$> f k x y)

stored :: Strictness -> Maybe a -> Maybe a
stored strictness value = value >>= \x -> store strictness x Just

instance Applicative f => Functor (WhenMissing f x) where
  fmap f tactic = missingWith Lazy (\k -> fmap (fmap f) . runWhenMissing tactic k)

instance Functor f => Functor (WhenMatched f x y) where
  fmap f tactic = WhenMatched (\k x -> fmap (fmap f) . runWhenMatched tactic k x)

-- | Changes the values before a tactic sees them.
lmapWhenMissing :: (b -> a) -> WhenMissing f a x -> WhenMissing f b x
lmapWhenMissing f tactic = WhenMissing (onSubtree tactic . fmap f) (\k -> runWhenMissing tactic k . f)

-- | Changes the values of the first map before a tactic sees them.
contramapFirstWhenMatched :: (b -> a) -> WhenMatched f a y z -> WhenMatched f b y z
contramapFirstWhenMatched f tactic = WhenMatched (\k -> runWhenMatched tactic k . f)

-- | Changes the values of the second map before a tactic sees them.
contramapSecondWhenMatched :: (b -> a) -> WhenMatched f x a z -> WhenMatched f x b z
contramapSecondWhenMatched f tactic = WhenMatched (\k x -> runWhenMatched tactic k x . f)

-- | Removes them all.
dropMissing :: Applicative f => WhenMissing f x y
dropMissing = WhenMissing (\_ -> pure Nil) (\_ _ -> pure Nothing)

-- | Keeps them all.
preserveMissing :: Applicative f => WhenMissing f x x
preserveMissing = WhenMissing pure (\_ -> pure . Just)

-- | Keeps them all, and evaluates their values.
preserveMissing' :: Applicative f => WhenMissing f x x
preserveMissing' = missingWith Strict (\_ -> pure . Just)

-- | Keeps those that pass a test.
filterMissing :: Applicative f => (Key -> x -> Bool) -> WhenMissing f x x
filterMissing keep = (filterAMissing (\k -> pure . keep k)) {onSubtree = pure . filterWithKey keep}

-- | Keeps those that pass a test with effects.
filterAMissing :: Applicative f => (Key -> x -> f Bool) -> WhenMissing f x x
filterAMissing keep = missingWith Lazy (\k x -> (\passes -> if passes then Just x else Nothing) <$> keep k x)

-- | Merges by tactics for the keys of the first map alone, of the second alone, and of both.
merge :: SimpleWhenMissing a c -> SimpleWhenMissing b c -> SimpleWhenMatched a b c -> IntMap a -> IntMap b -> IntMap c
merge onlyFirst onlySecond both = mergeTrees matched (runIdentity . onSubtree onlyFirst) (runIdentity . onSubtree onlySecond)
  where
    matched k x y = leafMaybe Lazy k (runIdentity (runWhenMatched both k x y))
{-# INLINE merge #-}

-- | 'merge' with effects, in the order of the keys.
mergeA :: Applicative f => WhenMissing f a c -> WhenMissing f b c -> WhenMatched f a b c -> IntMap a -> IntMap b -> f (IntMap c)
mergeA onlyFirst onlySecond both a b = traverseMaybeWithKey Lazy (const id) (mergeTrees matched (alone onlyFirst) (alone onlySecond) a b)
  where
    matched k x y = Tip k (runWhenMatched both k x y)
    alone :: WhenMissing f x c -> IntMap x -> IntMap (f (Maybe c))
    alone = mapWithKey Lazy . runWhenMissing
