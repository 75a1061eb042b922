-- | Merging two maps by a tactic for the keys of each alone, and one for the keys of both.
module Data.Map.Merge.Internal
  ( WhenMissing, SimpleWhenMissing, WhenMatched, SimpleWhenMatched, runWhenMissing, runWhenMatched, merge, mergeA
  , dropMissing, preserveMissing, preserveMissing', filterMissing, filterAMissing, missingWith, matchedWith
  , lmapWhenMissing, contramapFirstWhenMatched, contramapSecondWhenMatched
  ) where

import Control.Applicative (liftA3)
import Data.Containers.Strictness
import Data.Functor.Identity (Identity (..))
import Data.Map.Internal
import Data.Map.Internal.Common (filterWithKey)
import Data.Map.Internal.Storing (traverseMaybeWithKey)

-- | What to do with the keys that only one map has: with a whole subtree, and with one key.
data WhenMissing f k x y = WhenMissing {onSubtree :: Map k x -> f (Map k y), runWhenMissing :: k -> x -> f (Maybe y)}

-- | What to do with the keys that both maps have.
newtype WhenMatched f k x y z = WhenMatched {runWhenMatched :: k -> x -> y -> f (Maybe z)}

-- | 'WhenMissing' without effects.
type SimpleWhenMissing = WhenMissing Identity

-- | 'WhenMatched' without effects.
type SimpleWhenMatched = WhenMatched Identity

-- | Changes or removes each value.
missingWith :: Applicative f => Strictness -> (k -> x -> f (Maybe y)) -> WhenMissing f k x y
missingWith strictness f = WhenMissing (traverseMaybeWithKey strictness f) (\k x -> stored strictness <$> f k x)

-- | Combines or removes each pair of values.
matchedWith :: Functor f => Strictness -> (k -> x -> y -> f (Maybe z)) -> WhenMatched f k x y z
matchedWith strictness f = WhenMatched (\k x y -> stored strictness <$> f k x y)

stored :: Strictness -> Maybe a -> Maybe a
stored strictness value = value >>= \x -> store strictness x Just

instance Applicative f => Functor (WhenMissing f k x) where
  fmap f tactic = missingWith Lazy (\k -> fmap (fmap f) . runWhenMissing tactic k)

instance Functor f => Functor (WhenMatched f k x y) where
  fmap f tactic = WhenMatched (\k x -> fmap (fmap f) . runWhenMatched tactic k x)

-- | Changes the values before a tactic sees them.
lmapWhenMissing :: (b -> a) -> WhenMissing f k a x -> WhenMissing f k b x
lmapWhenMissing f tactic = WhenMissing (onSubtree tactic . fmap f) (\k -> runWhenMissing tactic k . f)

-- | Changes the values of the first map before a tactic sees them.
contramapFirstWhenMatched :: (b -> a) -> WhenMatched f k a y z -> WhenMatched f k b y z
contramapFirstWhenMatched f tactic = WhenMatched (\k -> runWhenMatched tactic k . f)

-- | Changes the values of the second map before a tactic sees them.
contramapSecondWhenMatched :: (b -> a) -> WhenMatched f k x a z -> WhenMatched f k x b z
contramapSecondWhenMatched f tactic = WhenMatched (\k x -> runWhenMatched tactic k x . f)

-- | Removes them all.
dropMissing :: Applicative f => WhenMissing f k x y
dropMissing = WhenMissing (\_ -> pure Tip) (\_ _ -> pure Nothing)

-- | Keeps them all.
preserveMissing :: Applicative f => WhenMissing f k x x
preserveMissing = WhenMissing pure (\_ -> pure . Just)

-- | Keeps them all, and evaluates their values.
preserveMissing' :: Applicative f => WhenMissing f k x x
preserveMissing' = missingWith Strict (\_ -> pure . Just)

-- | Keeps those that pass a test.
filterMissing :: Applicative f => (k -> x -> Bool) -> WhenMissing f k x x
filterMissing keep = (filterAMissing (\k -> pure . keep k)) {onSubtree = pure . filterWithKey keep}

-- | Keeps those that pass a test with effects.
filterAMissing :: Applicative f => (k -> x -> f Bool) -> WhenMissing f k x x
filterAMissing keep = missingWith Lazy (\k x -> (\passes -> if passes then Just x else Nothing) <$> keep k x)

-- | Merges by tactics for the keys of the first map alone, of the second alone, and of both.
merge
  :: Ord k
  => SimpleWhenMissing k a c -> SimpleWhenMissing k b c -> SimpleWhenMatched k a b c -> Map k a -> Map k b -> Map k c
merge onlyFirst onlySecond both a = runIdentity . mergeA onlyFirst onlySecond both a

-- | 'merge' with effects, in the order of the keys.
mergeA
  :: (Applicative f, Ord k)
  => WhenMissing f k a c -> WhenMissing f k b c -> WhenMatched f k a b c -> Map k a -> Map k b -> f (Map k c)
mergeA onlyFirst onlySecond both = go
  where
    go a Tip = onSubtree onlyFirst a
    go Tip b = onSubtree onlySecond b
    go (Bin _ k x l r) b = liftA3 (flip (linkMaybe Lazy k)) (go l below) root (go r above)
      where
        !(Split below found above) = splitAround k b
        root = maybe (runWhenMissing onlyFirst k x) (runWhenMatched both k x) found
