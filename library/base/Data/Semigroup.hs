-- | Types with an associative operation, and wrappers that choose one.
module Data.Semigroup
  ( Semigroup (..), stimesMonoid, stimesIdempotent, stimesIdempotentMonoid, mtimesDefault
  , Min (..), Max (..), First (..), Last (..), WrappedMonoid (..), Option (..), option
  , Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..)
  , Arg (..), ArgMin, ArgMax, diff, cycle1
  ) where

import Control.Applicative (Alternative)
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..), fix)
import Data.Bifoldable (Bifoldable (..))
import Data.Bifunctor (Bifunctor (..))
import Data.Bitraversable (Bitraversable (..))
import Data.Monoid (All (..), Any (..), Dual (..), Endo (..), Product (..), Sum (..))
import GHC.Monoid (Semigroup (..), stimesIdempotent, stimesIdempotentMonoid, stimesMonoid)

-- | Repeats a value zero or more times.
mtimesDefault :: (Integral n, Monoid a) => n -> a -> a
mtimesDefault n a = if n == 0 then mempty else stimes n a

-- | A value as the function that puts it in front.
diff :: Semigroup m => m -> Endo m
diff = Endo . (<>)

-- | A value repeated for ever.
cycle1 :: Semigroup m => m -> m
cycle1 a = let endless = a <> endless in endless

-- | Keeps the least.
newtype Min a = Min {getMin :: a}
  deriving (Eq, Ord, Bounded, Enum, Num, Show, Read, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Min a) where
  Min a <> Min b = Min (min a b)
  stimes = stimesIdempotent

instance (Ord a, Bounded a) => Monoid (Min a) where
  mempty = maxBound

instance Applicative Min where
  pure = Min
  Min f <*> Min a = Min (f a)

instance Monad Min where
  Min a >>= f = f a

-- | Keeps the greatest.
newtype Max a = Max {getMax :: a}
  deriving (Eq, Ord, Bounded, Enum, Num, Show, Read, Functor, Foldable, Traversable)

instance Ord a => Semigroup (Max a) where
  Max a <> Max b = Max (max a b)
  stimes = stimesIdempotent

instance (Ord a, Bounded a) => Monoid (Max a) where
  mempty = minBound

instance Applicative Max where
  pure = Max
  Max f <*> Max a = Max (f a)

instance Monad Max where
  Max a >>= f = f a

-- | Keeps the first.
newtype First a = First {getFirst :: a}
  deriving (Eq, Ord, Bounded, Enum, Show, Read, Functor, Foldable, Traversable)

instance Semigroup (First a) where
  a <> _ = a
  stimes = stimesIdempotent

instance Applicative First where
  pure = First
  First f <*> First a = First (f a)

instance Monad First where
  First a >>= f = f a

-- | Keeps the last.
newtype Last a = Last {getLast :: a}
  deriving (Eq, Ord, Bounded, Enum, Show, Read, Functor, Foldable, Traversable)

instance Semigroup (Last a) where
  _ <> b = b
  stimes = stimesIdempotent

instance Applicative Last where
  pure = Last
  Last f <*> Last a = Last (f a)

instance Monad Last where
  Last a >>= f = f a

-- | A monoid as a semigroup.
newtype WrappedMonoid m = WrapMonoid {unwrapMonoid :: m}
  deriving (Eq, Ord, Bounded, Enum, Show, Read, Semigroup, Monoid)

-- | A semigroup with a unit added.
newtype Option a = Option {getOption :: Maybe a}
  deriving (Eq, Ord, Show, Read, Semigroup, Monoid, Functor, Foldable, Traversable, Applicative, Alternative, Monad)

-- | As 'maybe'.
option :: b -> (a -> b) -> Option a -> b
option none some = maybe none some . getOption

-- | A key, by which alone it is compared, and a value.
data Arg a b = Arg a b
  deriving (Show, Read, Functor, Foldable, Traversable)

-- | Keeps the value with the least key.
type ArgMin a b = Min (Arg a b)

-- | Keeps the value with the greatest key.
type ArgMax a b = Max (Arg a b)

instance Eq a => Eq (Arg a b) where
  Arg a _ == Arg b _ = a == b

instance Ord a => Ord (Arg a b) where
  compare (Arg a _) (Arg b _) = compare a b
  min x y = if x <= y then x else y
  max x y = if x >= y then x else y

instance Bifunctor Arg where
  bimap f g (Arg a b) = Arg (f a) (g b)

instance Bifoldable Arg where
  bifoldMap f g (Arg a b) = f a <> g b

instance Bitraversable Arg where
  bitraverse f g (Arg a b) = Arg <$> f a <*> g b

instance MonadFix Min where mfix f = fix (f . getMin)
instance MonadFix Max where mfix f = fix (f . getMax)
instance MonadFix First where mfix f = fix (f . getFirst)
instance MonadFix Last where mfix f = fix (f . getLast)
deriving instance MonadFix Option
deriving instance MonadPlus Option
