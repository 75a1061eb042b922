-- | An older form of "Data.Functor.Const".
module Data.Functor.Constant (Constant (..)) where

import Data.Bifoldable
import Data.Bifunctor
import Data.Bitraversable
import Data.Functor.Classes
import Data.Functor.Contravariant

-- | A functor that holds no element.
newtype Constant a b = Constant {getConstant :: a}
  deriving (Eq, Ord, Semigroup, Monoid, Functor, Foldable, Traversable)

instance Monoid a => Applicative (Constant a) where
  pure _ = mempty
  Constant a <*> Constant b = Constant (a <> b)

instance Read a => Read (Constant a b) where readsPrec = readsData (readsUnaryWith readsPrec "Constant" Constant)
instance Show a => Show (Constant a b) where
  showsPrec precedence = showsUnaryWith showsPrec "Constant" precedence . getConstant

instance Eq a => Eq1 (Constant a) where liftEq _ a b = getConstant a == getConstant b
instance Ord a => Ord1 (Constant a) where liftCompare _ a b = compare (getConstant a) (getConstant b)
instance Read a => Read1 (Constant a) where liftReadsPrec _ _ = readsPrec
instance Show a => Show1 (Constant a) where liftShowsPrec _ _ = showsPrec
instance Contravariant (Constant a) where contramap _ = Constant . getConstant
instance Bifunctor Constant where bimap f _ = Constant . f . getConstant
instance Bifoldable Constant where bifoldMap f _ = f . getConstant
instance Bitraversable Constant where bitraverse f _ = fmap Constant . f . getConstant
