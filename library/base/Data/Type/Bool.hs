{-# LANGUAGE DataKinds, TypeFamilies #-}

-- | Logic on types.
module Data.Type.Bool (If, type (&&), type (||), Not) where

infixr 3 &&
infixr 2 ||

-- | The second type if the first is true, and otherwise the third.
type family If (condition :: Bool) (yes :: k) (no :: k) :: k where
  If 'True yes no = yes
  If 'False yes no = no

-- | Conjunction.
type family (a :: Bool) && (b :: Bool) :: Bool where
  'False && b = 'False
  'True && b = b
  a && 'False = 'False
  a && 'True = a
  a && a = a

-- | Disjunction.
type family (a :: Bool) || (b :: Bool) :: Bool where
  'False || b = b
  'True || b = 'True
  a || 'False = a
  a || 'True = 'True
  a || a = a

-- | Negation.
type family Not (a :: Bool) :: Bool where
  Not 'False = 'True
  Not 'True = 'False
