{-# LANGUAGE GADTs #-}

-- | Proofs that two types have one representation.
module Data.Type.Coercion (Coercion (..), coerceWith, gcoerceWith, sym, trans, repr, TestCoercion (..)) where

import Control.Category (Category)
import qualified Control.Category
import Data.Coerce
import Data.Type.Equality ((:~:) (..))

-- | Matching on its constructor lets 'coerce' convert between the two types.
data Coercion a b where
  Coercion :: Coercible a b => Coercion a b

instance Eq (Coercion a b) where
  Coercion == Coercion = True

instance Ord (Coercion a b) where
  compare Coercion Coercion = EQ

instance Show (Coercion a b) where
  showsPrec _ Coercion = showString "Coercion"

-- | Converts along a proof.
coerceWith :: Coercion a b -> a -> b
coerceWith Coercion = coerce

-- | Makes a proof available to the type checker.
gcoerceWith :: Coercion a b -> (Coercible a b => r) -> r
gcoerceWith Coercion r = r

-- | Symmetry.
sym :: Coercion a b -> Coercion b a
sym Coercion = Coercion

-- | Transitivity.
trans :: Coercion a b -> Coercion b c -> Coercion a c
trans Coercion Coercion = Coercion

-- | Equal types have one representation.
repr :: a :~: b -> Coercion a b
repr Refl = Coercion

-- | Types whose values reveal the representation of their index.
class TestCoercion f where
  testCoercion :: f a -> f b -> Maybe (Coercion a b)

instance TestCoercion ((:~:) a) where
  testCoercion Refl Refl = Just Coercion

instance TestCoercion (Coercion a) where
  testCoercion a b = Just (trans (sym a) b)

instance Coercible a b => Bounded (Coercion a b) where
  minBound = Coercion
  maxBound = Coercion

instance Category Coercion where
  id = Coercion
  (.) = flip trans
