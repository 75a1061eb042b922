{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}

-- | Proofs that two types are equal.
module Data.Type.Equality
  ( (:~:) (..), (:~~:) (..), sym, trans, castWith, gcastWith, apply, inner, outer, TestEquality (..), type (==)
  , type (~~)
  ) where

import qualified Control.Category as Category

infix 4 :~:, :~~:, ==, ~~

-- | Equality as a constraint. Here both types must have one kind.
type (a :: k) ~~ (b :: k) = a ~ b

-- | Matching on its constructor tells the type checker that the two types are equal.
data a :~: b where
  Refl :: a :~: a

instance Eq (a :~: b) where
  Refl == Refl = True

instance Ord (a :~: b) where
  compare Refl Refl = EQ

instance Show (a :~: b) where
  showsPrec _ Refl = showString "Refl"

instance a ~ b => Bounded (a :~: b) where
  minBound = Refl
  maxBound = Refl

-- | Equality of types that may differ in kind.
data (a :: j) :~~: (b :: k) where
  HRefl :: a :~~: a

instance Eq (a :~~: b) where
  HRefl == HRefl = True

instance Ord (a :~~: b) where
  compare HRefl HRefl = EQ

instance Show (a :~~: b) where
  showsPrec _ HRefl = showString "HRefl"

-- | Symmetry.
sym :: a :~: b -> b :~: a
sym Refl = Refl

-- | Transitivity.
trans :: a :~: b -> b :~: c -> a :~: c
trans Refl Refl = Refl

-- | Converts along a proof.
castWith :: a :~: b -> a -> b
castWith Refl a = a

-- | Makes a proof available to the type checker.
gcastWith :: a :~: b -> (a ~ b => r) -> r
gcastWith Refl r = r

-- | Equal constructors with equal arguments give equal types.
apply :: f :~: g -> a :~: b -> f a :~: g b
apply Refl Refl = Refl

-- | Equal types have equal arguments.
inner :: f a :~: g b -> a :~: b
inner Refl = Refl

-- | Equal types have equal constructors.
outer :: f a :~: g b -> f :~: g
outer Refl = Refl

-- | Types whose values reveal their index.
class TestEquality f where
  testEquality :: f a -> f b -> Maybe (a :~: b)

instance TestEquality ((:~:) a) where
  testEquality Refl Refl = Just Refl

-- | Whether two types are equal.
type family (a :: k) == (b :: k) :: Bool where
  a == a = 'True
  a == b = 'False

instance a ~ b => Enum (a :~: b) where
  toEnum n = if n == 0 then Refl else errorWithoutStackTrace "Data.Type.Equality.toEnum: bad argument"
  fromEnum Refl = 0

instance a ~ b => Read (a :~: b) where
  readsPrec _ = readParen False (\text -> [(Refl, rest) | ("Refl", rest) <- lex text])

instance TestEquality ((:~~:) a) where
  testEquality HRefl HRefl = Just Refl

instance Category.Category (:~:) where
  id = Refl
  (.) = flip trans

instance Category.Category (:~~:) where
  id = HRefl
  HRefl . HRefl = HRefl
