{-# LANGUAGE AllowAmbiguousTypes, DataKinds, MagicHash, NoStarIsType, TypeFamilies #-}

-- | Natural numbers as types. The type checker supplies 'KnownNat' and evaluates the arithmetic.
module GHC.TypeNats
  ( Nat, KnownNat, natVal, natVal', SomeNat (..), someNatVal, sameNat
  , type (<=), type (<=?), type (+), type (*), type (^), type (-), CmpNat, Div, Mod, Log2
  ) where

import Data.Proxy
import Data.Type.Equality
import GHC.Natural
import GHC.Prim.Public (Proxy#)
import GHC.Types (Nat)
import Unsafe.Coerce

infix 4 <=, <=?
infixl 6 +, -
infixl 7 *, `Div`, `Mod`
infixr 8 ^

-- | The value of a type-level number.
newtype SNat (n :: Nat) = SNat Integer

-- | Numbers whose value is known when the program runs.
class KnownNat (n :: Nat) where
  natSing :: SNat n

-- | The number that a type stands for.
natVal :: forall n proxy. KnownNat n => proxy n -> Natural
natVal _ = case natSing :: SNat n of SNat value -> fromInteger value

-- | A type-level number that is not known until the program runs.
data SomeNat = forall n. KnownNat n => SomeNat (Proxy n)

newtype Awaiting = Awaiting (forall a. KnownNat a => Proxy a -> SomeNat)

-- | A number as a type.
someNatVal :: Natural -> SomeNat
someNatVal value = unsafeCoerce (Awaiting SomeNat) (toInteger value) Proxy

-- | Proof that two numbers are the same, if they are.
sameNat :: (KnownNat a, KnownNat b) => proxy a -> other b -> Maybe (a :~: b)
sameNat a b = if natVal a == natVal b then Just (unsafeCoerce Refl) else Nothing

instance Eq SomeNat where
  SomeNat a == SomeNat b = natVal a == natVal b

instance Ord SomeNat where
  compare (SomeNat a) (SomeNat b) = compare (natVal a) (natVal b)

instance Show SomeNat where
  showsPrec precedence (SomeNat a) = showsPrec precedence (natVal a)

instance Read SomeNat where
  readsPrec precedence text = [(someNatVal value, rest) | (value, rest) <- readsPrec precedence text]

-- | Holds if the first is at most the second.
type a <= b = (a <=? b) ~ 'True

type family (a :: Nat) <=? (b :: Nat) :: Bool
type family CmpNat (a :: Nat) (b :: Nat) :: Ordering
type family (a :: Nat) + (b :: Nat) :: Nat
type family (a :: Nat) - (b :: Nat) :: Nat
type family (a :: Nat) * (b :: Nat) :: Nat
type family (a :: Nat) ^ (b :: Nat) :: Nat
type family Div (a :: Nat) (b :: Nat) :: Nat
type family Mod (a :: Nat) (b :: Nat) :: Nat
type family Log2 (a :: Nat) :: Nat

-- | 'natVal' for an unlifted proxy.
natVal' :: KnownNat n => Proxy# n -> Natural
natVal' = natVal
