-- More of Immutable.inc, for the kinds of vector that can hold pairs.

update :: Element a => Vector a -> Vector (Int, a) -> Vector a
update = Generic.update
{-# INLINE update #-}

accumulate :: (Element a, Element b) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
accumulate = Generic.accumulate
{-# INLINE accumulate #-}

unsafeUpdate :: Element a => Vector a -> Vector (Int, a) -> Vector a
unsafeUpdate = Generic.unsafeUpdate

unsafeAccumulate :: (Element a, Element b) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
unsafeAccumulate = Generic.unsafeAccumulate

indexed :: Element a => Vector a -> Vector (Int, a)
indexed = Generic.indexed
{-# INLINE indexed #-}
