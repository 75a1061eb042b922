{-# LANGUAGE NoImplicitPrelude #-}

-- | Monoids, and wrappers that choose one for a type.
module Data.Monoid
  ( Monoid (..), (<>), Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..), First (..), Last (..)
  , Alt (..), Ap (..)
  ) where

import GHC.Base hiding (Any)
import GHC.Enum
import GHC.Monoid
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

-- | Combines in the opposite order.
newtype Dual a = Dual {getDual :: a}
  deriving (Eq, Ord, Read, Show, Bounded)

instance Semigroup a => Semigroup (Dual a) where
  Dual a <> Dual b = Dual (b <> a)
  stimes count (Dual a) = Dual (stimes count a)

instance Monoid a => Monoid (Dual a) where
  mempty = Dual mempty

instance Functor Dual where
  fmap f (Dual a) = Dual (f a)

instance Applicative Dual where
  pure = Dual
  Dual f <*> Dual a = Dual (f a)

instance Monad Dual where
  Dual a >>= f = f a

-- | Functions under composition.
newtype Endo a = Endo {appEndo :: a -> a}

instance Semigroup (Endo a) where
  Endo f <> Endo g = Endo (f . g)
  stimes = stimesMonoid

instance Monoid (Endo a) where
  mempty = Endo id

-- | Truth values under conjunction.
newtype All = All {getAll :: Bool}
  deriving (Eq, Ord, Read, Show, Bounded)

instance Semigroup All where
  All a <> All b = All (a && b)
  stimes = stimesIdempotentMonoid

instance Monoid All where
  mempty = All True

-- | Truth values under disjunction.
newtype Any = Any {getAny :: Bool}
  deriving (Eq, Ord, Read, Show, Bounded)

instance Semigroup Any where
  Any a <> Any b = Any (a || b)
  stimes = stimesIdempotentMonoid

instance Monoid Any where
  mempty = Any False

-- | Numbers under addition.
newtype Sum a = Sum {getSum :: a}
  deriving (Eq, Ord, Read, Show, Bounded, Num)

instance Num a => Semigroup (Sum a) where
  Sum a <> Sum b = Sum (a + b)
  stimes count (Sum a) = Sum (fromIntegral count * a)

instance Num a => Monoid (Sum a) where
  mempty = Sum 0

instance Functor Sum where
  fmap f (Sum a) = Sum (f a)

instance Applicative Sum where
  pure = Sum
  Sum f <*> Sum a = Sum (f a)

instance Monad Sum where
  Sum a >>= f = f a

-- | Numbers under multiplication.
newtype Product a = Product {getProduct :: a}
  deriving (Eq, Ord, Read, Show, Bounded, Num)

instance Num a => Semigroup (Product a) where
  Product a <> Product b = Product (a * b)
  stimes count (Product a) = Product (a ^ count)

instance Num a => Monoid (Product a) where
  mempty = Product 1

instance Functor Product where
  fmap f (Product a) = Product (f a)

instance Applicative Product where
  pure = Product
  Product f <*> Product a = Product (f a)

instance Monad Product where
  Product a >>= f = f a

-- | The first value that is there.
newtype First a = First {getFirst :: Maybe a}
  deriving (Eq, Ord, Read, Show, Functor, Applicative, Monad)

instance Semigroup (First a) where
  First a <> First b = First (a <|> b)
  stimes = stimesIdempotentMonoid

instance Monoid (First a) where
  mempty = First Nothing

-- | The last value that is there.
newtype Last a = Last {getLast :: Maybe a}
  deriving (Eq, Ord, Read, Show, Functor, Applicative, Monad)

instance Semigroup (Last a) where
  Last a <> Last b = Last (b <|> a)
  stimes = stimesIdempotentMonoid

instance Monoid (Last a) where
  mempty = Last Nothing

-- | Alternatives under choice.
newtype Alt f a = Alt {getAlt :: f a}
  deriving (Functor, Applicative, Monad, Alternative, MonadPlus)

deriving instance Eq (f a) => Eq (Alt f a)
deriving instance Ord (f a) => Ord (Alt f a)
deriving instance Read (f a) => Read (Alt f a)
deriving instance Show (f a) => Show (Alt f a)
deriving instance Num (f a) => Num (Alt f a)
deriving instance Enum (f a) => Enum (Alt f a)

instance Alternative f => Semigroup (Alt f a) where
  Alt a <> Alt b = Alt (a <|> b)
  stimes = stimesMonoid

instance Alternative f => Monoid (Alt f a) where
  mempty = Alt empty

-- | Effects in sequence, with their results combined.
newtype Ap f a = Ap {getAp :: f a}
  deriving (Functor, Applicative, Monad, MonadFail, Alternative, MonadPlus)

deriving instance Eq (f a) => Eq (Ap f a)
deriving instance Ord (f a) => Ord (Ap f a)
deriving instance Read (f a) => Read (Ap f a)
deriving instance Show (f a) => Show (Ap f a)
deriving instance Enum (f a) => Enum (Ap f a)

instance (Applicative f, Semigroup a) => Semigroup (Ap f a) where
  (<>) = liftA2 (<>)

instance (Applicative f, Monoid a) => Monoid (Ap f a) where
  mempty = pure mempty

instance (Applicative f, Bounded a) => Bounded (Ap f a) where
  minBound = pure minBound
  maxBound = pure maxBound

instance (Applicative f, Num a) => Num (Ap f a) where
  (+) = liftA2 (+)
  (*) = liftA2 (*)
  negate = fmap negate
  abs = fmap abs
  signum = fmap signum
  fromInteger = pure . fromInteger
