-- The tactics for merging that store new values. The module that includes this defines `STRICTNESS`, `KEY` as the
-- type of a key, and `KEYED` as the parameter that a tactic has for that type, if any.

-- | Changes each value.
mapMissing :: Applicative f => (KEY -> x -> y) -> WhenMissing f KEYED x y
mapMissing f = traverseMissing (\k -> pure . f k)

-- | Changes or removes each value.
mapMaybeMissing :: Applicative f => (KEY -> x -> Maybe y) -> WhenMissing f KEYED x y
mapMaybeMissing f = traverseMaybeMissing (\k -> pure . f k)

-- | 'mapMissing' with effects.
traverseMissing :: Applicative f => (KEY -> x -> f y) -> WhenMissing f KEYED x y
traverseMissing f = traverseMaybeMissing (\k -> fmap Just . f k)

-- | 'mapMaybeMissing' with effects.
traverseMaybeMissing :: Applicative f => (KEY -> x -> f (Maybe y)) -> WhenMissing f KEYED x y
traverseMaybeMissing = missingWith STRICTNESS

-- | Combines each pair of values.
zipWithMatched :: Applicative f => (KEY -> x -> y -> z) -> WhenMatched f KEYED x y z
zipWithMatched f = zipWithAMatched (\k x -> pure . f k x)

-- | Combines or removes each pair of values.
zipWithMaybeMatched :: Applicative f => (KEY -> x -> y -> Maybe z) -> WhenMatched f KEYED x y z
zipWithMaybeMatched f = zipWithMaybeAMatched (\k x -> pure . f k x)

-- | 'zipWithMatched' with effects.
zipWithAMatched :: Applicative f => (KEY -> x -> y -> f z) -> WhenMatched f KEYED x y z
zipWithAMatched f = zipWithMaybeAMatched (\k x -> fmap Just . f k x)

-- | 'zipWithMaybeMatched' with effects.
zipWithMaybeAMatched :: Functor f => (KEY -> x -> y -> f (Maybe z)) -> WhenMatched f KEYED x y z
zipWithMaybeAMatched = matchedWith STRICTNESS

-- | Changes what a tactic gives.
mapWhenMissing :: Applicative f => (a -> b) -> WhenMissing f KEYED x a -> WhenMissing f KEYED x b
mapWhenMissing f tactic = traverseMaybeMissing (\k -> fmap (fmap f) . runWhenMissing tactic k)

-- | Changes what a tactic gives.
mapWhenMatched :: Functor f => (a -> b) -> WhenMatched f KEYED x y a -> WhenMatched f KEYED x y b
mapWhenMatched f tactic = zipWithMaybeAMatched (\k x -> fmap (fmap f) . runWhenMatched tactic k x)
