-- | Merging two maps, with tactics that leave values unevaluated.
module Data.Map.Merge.Lazy
  ( WhenMissing, SimpleWhenMissing, WhenMatched, SimpleWhenMatched, runWhenMissing, runWhenMatched, merge, mergeA
  , dropMissing, preserveMissing, preserveMissing', filterMissing, filterAMissing
  , mapMissing, mapMaybeMissing, traverseMissing, traverseMaybeMissing
  , zipWithMatched, zipWithMaybeMatched, zipWithAMatched, zipWithMaybeAMatched
  ) where

import Data.Containers.Strictness
import Data.Map.Merge.Internal

-- | Changes each value.
mapMissing :: Applicative f => (k -> x -> y) -> WhenMissing f k x y
mapMissing f = traverseMissing (\k -> pure . f k)

-- | Changes or removes each value.
mapMaybeMissing :: Applicative f => (k -> x -> Maybe y) -> WhenMissing f k x y
mapMaybeMissing f = traverseMaybeMissing (\k -> pure . f k)

-- | 'mapMissing' with effects.
traverseMissing :: Applicative f => (k -> x -> f y) -> WhenMissing f k x y
traverseMissing f = traverseMaybeMissing (\k -> fmap Just . f k)

-- | 'mapMaybeMissing' with effects.
traverseMaybeMissing :: Applicative f => (k -> x -> f (Maybe y)) -> WhenMissing f k x y
traverseMaybeMissing = missingWith Lazy

-- | Combines each pair of values.
zipWithMatched :: Applicative f => (k -> x -> y -> z) -> WhenMatched f k x y z
zipWithMatched f = zipWithAMatched (\k x -> pure . f k x)

-- | Combines or removes each pair of values.
zipWithMaybeMatched :: Applicative f => (k -> x -> y -> Maybe z) -> WhenMatched f k x y z
zipWithMaybeMatched f = zipWithMaybeAMatched (\k x -> pure . f k x)

-- | 'zipWithMatched' with effects.
zipWithAMatched :: Applicative f => (k -> x -> y -> f z) -> WhenMatched f k x y z
zipWithAMatched f = zipWithMaybeAMatched (\k x -> fmap Just . f k x)

-- | 'zipWithMaybeMatched' with effects.
zipWithMaybeAMatched :: Applicative f => (k -> x -> y -> f (Maybe z)) -> WhenMatched f k x y z
zipWithMaybeAMatched = matchedWith Lazy
