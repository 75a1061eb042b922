-- | A choice between two functors.
module Data.Functor.Sum (Sum (..)) where

import Data.Functor.Classes

-- | Either an @f@ or a @g@.
data Sum f g a = InL (f a) | InR (g a)
  deriving (Functor, Foldable, Traversable)

asEither :: Sum f g a -> Either (f a) (g a)
asEither (InL a) = Left a
asEither (InR a) = Right a

instance (Eq1 f, Eq1 g) => Eq1 (Sum f g) where
  liftEq equal a b = liftEq2 (liftEq equal) (liftEq equal) (asEither a) (asEither b)

instance (Ord1 f, Ord1 g) => Ord1 (Sum f g) where
  liftCompare order a b = liftCompare2 (liftCompare order) (liftCompare order) (asEither a) (asEither b)

instance (Read1 f, Read1 g) => Read1 (Sum f g) where
  liftReadsPrec one many =
    readsData (readsUnaryWith (liftReadsPrec one many) "InL" InL <> readsUnaryWith (liftReadsPrec one many) "InR" InR)

instance (Show1 f, Show1 g) => Show1 (Sum f g) where
  liftShowsPrec one many precedence (InL a) = showsUnaryWith (liftShowsPrec one many) "InL" precedence a
  liftShowsPrec one many precedence (InR a) = showsUnaryWith (liftShowsPrec one many) "InR" precedence a

instance (Eq1 f, Eq1 g, Eq a) => Eq (Sum f g a) where (==) = eq1
instance (Ord1 f, Ord1 g, Ord a) => Ord (Sum f g a) where compare = compare1
instance (Read1 f, Read1 g, Read a) => Read (Sum f g a) where readsPrec = readsPrec1
instance (Show1 f, Show1 g, Show a) => Show (Sum f g a) where showsPrec = showsPrec1
