-- | One functor inside another.
module Data.Functor.Compose (Compose (..)) where

import Control.Applicative (Alternative (..), liftA2)
import Data.Functor.Classes

infixr 9 `Compose`

-- | @g@ inside @f@.
newtype Compose f g a = Compose {getCompose :: f (g a)}

instance (Functor f, Functor g) => Functor (Compose f g) where
  fmap f = Compose . fmap (fmap f) . getCompose

instance (Foldable f, Foldable g) => Foldable (Compose f g) where
  foldMap f = foldMap (foldMap f) . getCompose

instance (Traversable f, Traversable g) => Traversable (Compose f g) where
  traverse f = fmap Compose . traverse (traverse f) . getCompose

instance (Applicative f, Applicative g) => Applicative (Compose f g) where
  pure = Compose . pure . pure
  Compose f <*> Compose a = Compose (liftA2 (<*>) f a)

instance (Alternative f, Applicative g) => Alternative (Compose f g) where
  empty = Compose empty
  Compose a <|> Compose b = Compose (a <|> b)

instance (Eq1 f, Eq1 g) => Eq1 (Compose f g) where
  liftEq equal (Compose a) (Compose b) = liftEq (liftEq equal) a b

instance (Ord1 f, Ord1 g) => Ord1 (Compose f g) where
  liftCompare order (Compose a) (Compose b) = liftCompare (liftCompare order) a b

instance (Read1 f, Read1 g) => Read1 (Compose f g) where
  liftReadsPrec one many =
    readsData (readsUnaryWith (liftReadsPrec (liftReadsPrec one many) (liftReadList one many)) "Compose" Compose)

instance (Show1 f, Show1 g) => Show1 (Compose f g) where
  liftShowsPrec one many precedence =
    showsUnaryWith (liftShowsPrec (liftShowsPrec one many) (liftShowList one many)) "Compose" precedence . getCompose

instance (Eq1 f, Eq1 g, Eq a) => Eq (Compose f g a) where (==) = eq1
instance (Ord1 f, Ord1 g, Ord a) => Ord (Compose f g a) where compare = compare1
instance (Read1 f, Read1 g, Read a) => Read (Compose f g a) where readsPrec = readsPrec1
instance (Show1 f, Show1 g, Show a) => Show (Compose f g a) where showsPrec = showsPrec1
