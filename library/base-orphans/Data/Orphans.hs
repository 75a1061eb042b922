-- | Instances from later versions of base.
module Data.Orphans () where

import Data.Complex (Complex (..))
import Data.Functor.Classes
import Data.Functor.Compose (Compose (..))
import Data.Functor.Product (Product (..))

instance Eq1 Complex where liftEq equal (a :+ b) (c :+ d) = equal a c && equal b d

instance Show1 Complex where
  liftShowsPrec shower _ precedence (a :+ b) = showParen (precedence > 6) (shower 7 a . showString " :+ " . shower 7 b)

instance Eq a => Eq2 ((,,) a) where liftEq2 f g (a, b, c) (x, y, z) = a == x && f b y && g c z
instance (Eq a, Eq b) => Eq1 ((,,) a b) where liftEq = liftEq2 (==)
instance Ord a => Ord2 ((,,) a) where liftCompare2 f g (a, b, c) (x, y, z) = compare a x <> f b y <> g c z
instance (Ord a, Ord b) => Ord1 ((,,) a b) where liftCompare = liftCompare2 compare

instance (Semigroup (f a), Semigroup (g a)) => Semigroup (Product f g a) where
  Pair a b <> Pair c d = Pair (a <> c) (b <> d)

instance (Monoid (f a), Monoid (g a)) => Monoid (Product f g a) where mempty = Pair mempty mempty
instance Semigroup (f (g a)) => Semigroup (Compose f g a) where Compose a <> Compose b = Compose (a <> b)
instance Monoid (f (g a)) => Monoid (Compose f g a) where mempty = Compose mempty
