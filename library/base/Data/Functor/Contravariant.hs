-- | Functors that consume their parameter.
module Data.Functor.Contravariant
  ( Contravariant (..), phantom, (>$<), (>$$<), ($<)
  , Predicate (..), Comparison (..), defaultComparison
  , Equivalence (..), defaultEquivalence, comparisonEquivalence, Op (..)
  ) where

import Control.Applicative (liftA2)
import Control.Category (Category)
import qualified Control.Category
import Data.Function (on)
import Data.Functor (void)
import Data.Functor.Compose (Compose (..))
import Data.Functor.Const (Const (..))
import Data.Functor.Product (Product (..))
import Data.Functor.Sum (Sum (..))
import Data.Monoid (Alt (..))
import Data.Proxy (Proxy (..))

infixl 4 >$, $<, >$<, >$$<

-- | Types whose input can be mapped over.
class Contravariant f where
  contramap :: (a -> b) -> f b -> f a
  (>$) :: b -> f b -> f a
  (>$) = contramap . const

-- | Changes a parameter that is neither produced nor consumed.
phantom :: (Functor f, Contravariant f) => f a -> f b
phantom x = void x $< ()

-- | '>$', flipped.
($<) :: Contravariant f => f b -> b -> f a
($<) = flip (>$)

-- | 'contramap'.
(>$<) :: Contravariant f => (a -> b) -> f b -> f a
(>$<) = contramap

-- | 'contramap', flipped.
(>$$<) :: Contravariant f => f b -> (a -> b) -> f a
(>$$<) = flip contramap

instance Contravariant (Const a) where contramap _ (Const a) = Const a
instance Contravariant Proxy where contramap _ _ = Proxy

instance (Functor f, Contravariant g) => Contravariant (Compose f g) where
  contramap f = Compose . fmap (contramap f) . getCompose

instance (Contravariant f, Contravariant g) => Contravariant (Product f g) where
  contramap f (Pair a b) = Pair (contramap f a) (contramap f b)

instance (Contravariant f, Contravariant g) => Contravariant (Sum f g) where
  contramap f (InL a) = InL (contramap f a)
  contramap f (InR b) = InR (contramap f b)

deriving instance Contravariant f => Contravariant (Alt f)

-- | A test. Tests combine by conjunction.
newtype Predicate a = Predicate {getPredicate :: a -> Bool}

instance Contravariant Predicate where contramap f (Predicate test) = Predicate (test . f)
instance Semigroup (Predicate a) where Predicate p <> Predicate q = Predicate (\a -> p a && q a)
instance Monoid (Predicate a) where mempty = Predicate (const True)

-- | A total order. Of two, the second breaks the ties of the first.
newtype Comparison a = Comparison {getComparison :: a -> a -> Ordering}
  deriving (Semigroup, Monoid)

instance Contravariant Comparison where contramap f (Comparison order) = Comparison (order `on` f)

-- | 'compare'.
defaultComparison :: Ord a => Comparison a
defaultComparison = Comparison compare

-- | An equivalence. Equivalences combine by conjunction.
newtype Equivalence a = Equivalence {getEquivalence :: a -> a -> Bool}

instance Contravariant Equivalence where contramap f (Equivalence same) = Equivalence (same `on` f)
instance Semigroup (Equivalence a) where Equivalence p <> Equivalence q = Equivalence (\a b -> p a b && q a b)
instance Monoid (Equivalence a) where mempty = Equivalence (\_ _ -> True)

-- | '=='.
defaultEquivalence :: Eq a => Equivalence a
defaultEquivalence = Equivalence (==)

-- | The ties of an order.
comparisonEquivalence :: Comparison a -> Equivalence a
comparisonEquivalence (Comparison order) = Equivalence (\a b -> order a b == EQ)

-- | A function, with its result type first.
newtype Op a b = Op {getOp :: b -> a}
  deriving (Semigroup, Monoid)

instance Contravariant (Op a) where contramap f (Op g) = Op (g . f)

instance Category Op where
  id = Op id
  Op f . Op g = Op (g . f)

instance Num a => Num (Op a b) where
  Op f + Op g = Op (liftA2 (+) f g)
  Op f - Op g = Op (liftA2 (-) f g)
  Op f * Op g = Op (liftA2 (*) f g)
  abs = onResult abs
  signum = onResult signum
  fromInteger = Op . const . fromInteger

instance Fractional a => Fractional (Op a b) where
  Op f / Op g = Op (liftA2 (/) f g)
  fromRational = Op . const . fromRational

instance Floating a => Floating (Op a b) where
  pi = Op (const pi)
  Op f ** Op g = Op (liftA2 (**) f g)
  logBase (Op f) (Op g) = Op (liftA2 logBase f g)
  exp = onResult exp
  log = onResult log
  sqrt = onResult sqrt
  sin = onResult sin
  cos = onResult cos
  tan = onResult tan
  asin = onResult asin
  acos = onResult acos
  atan = onResult atan
  sinh = onResult sinh
  cosh = onResult cosh
  tanh = onResult tanh
  asinh = onResult asinh
  acosh = onResult acosh
  atanh = onResult atanh

onResult :: (a -> a) -> Op a b -> Op a b
onResult f (Op g) = Op (f . g)
