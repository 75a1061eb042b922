{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Equality and order.
module GHC.Classes
  ( Eq (..), Ord (..), (&&), (||), not
  , eqInt, neInt, ltInt, leInt, gtInt, geInt, compareInt
  ) where

import GHC.Prim
import GHC.Prim.Derived
import GHC.Types

-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use /=" -}
{- HLINT ignore "Use ==" -}
{- HLINT ignore "Use >=" -}
{- HLINT ignore "Use otherwise" -}

infix 4 ==, /=, <, <=, >, >=
infixr 3 &&
infixr 2 ||

-- | Types whose values can be tested for equality.
class Eq a where
  (==), (/=) :: a -> a -> Bool
  a == b = not (a /= b)
  a /= b = not (a == b)
  {-# MINIMAL (==) | (/=) #-}

-- | Totally ordered types.
class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare a b
    | a == b = EQ
    | a <= b = LT
    | True = GT
  a < b = case compare a b of { LT -> True; _ -> False }
  a <= b = case compare a b of { GT -> False; _ -> True }
  a > b = case compare a b of { GT -> True; _ -> False }
  a >= b = case compare a b of { LT -> False; _ -> True }
  max a b = if a <= b then b else a
  min a b = if a <= b then a else b
  {-# MINIMAL compare | (<=) #-}

-- | Conjunction, lazy in its second argument.
(&&) :: Bool -> Bool -> Bool
True && b = b
False && _ = False
{-# INLINE (&&) #-}

-- | Disjunction, lazy in its second argument.
(||) :: Bool -> Bool -> Bool
True || _ = True
False || b = b
{-# INLINE (||) #-}

-- | Negation.
not :: Bool -> Bool
not True = False
not False = True
{-# INLINE not #-}

-- | The comparisons of 'Int'.
eqInt, neInt, ltInt, leInt, gtInt, geInt :: Int -> Int -> Bool
eqInt = (==)
neInt = (/=)
ltInt = (<)
leInt = (<=)
gtInt = (>)
geInt = (>=)

-- | 'compare' at 'Int'.
compareInt :: Int -> Int -> Ordering
compareInt = compare

-- | The first ordering, unless it is a tie.
thenCompare :: Ordering -> Ordering -> Ordering
thenCompare LT _ = LT
thenCompare EQ next = next
thenCompare GT _ = GT
{-# INLINE thenCompare #-}

infixr 6 `thenCompare`

instance Eq Int where
  I# a == I# b = isTrue# (a ==# b)
  I# a /= I# b = isTrue# (a /=# b)

instance Ord Int where
  compare a b
    | a < b = LT
    | a == b = EQ
    | True = GT
  {-# INLINE compare #-}
  I# a < I# b = isTrue# (a <# b)
  I# a <= I# b = isTrue# (a <=# b)
  I# a > I# b = isTrue# (a ># b)
  I# a >= I# b = isTrue# (a >=# b)

instance Eq Word where
  W# a == W# b = isTrue# (a `eqWord#` b)
  W# a /= W# b = isTrue# (a `neWord#` b)

instance Ord Word where
  compare a b
    | a < b = LT
    | a == b = EQ
    | True = GT
  {-# INLINE compare #-}
  W# a < W# b = isTrue# (a `ltWord#` b)
  W# a <= W# b = isTrue# (a `leWord#` b)
  W# a > W# b = isTrue# (a `gtWord#` b)
  W# a >= W# b = isTrue# (a `geWord#` b)

instance Eq Char where
  C# a == C# b = isTrue# (a `eqChar#` b)
  C# a /= C# b = isTrue# (a `neChar#` b)

instance Ord Char where
  compare a b
    | a < b = LT
    | a == b = EQ
    | True = GT
  {-# INLINE compare #-}
  C# a < C# b = isTrue# (a `ltChar#` b)
  C# a <= C# b = isTrue# (a `leChar#` b)
  C# a > C# b = isTrue# (a `gtChar#` b)
  C# a >= C# b = isTrue# (a `geChar#` b)

instance Eq Float where
  F# a == F# b = isTrue# (a `eqFloat#` b)
  F# a /= F# b = isTrue# (a `neFloat#` b)

instance Ord Float where
  compare a b
    | a < b = LT
    | a == b = EQ
    | True = GT
  {-# INLINE compare #-}
  F# a < F# b = isTrue# (a `ltFloat#` b)
  F# a <= F# b = isTrue# (a `leFloat#` b)
  F# a > F# b = isTrue# (a `gtFloat#` b)
  F# a >= F# b = isTrue# (a `geFloat#` b)

instance Eq Double where
  D# a == D# b = isTrue# (a ==## b)
  D# a /= D# b = isTrue# (a /=## b)

instance Ord Double where
  compare a b
    | a < b = LT
    | a == b = EQ
    | True = GT
  {-# INLINE compare #-}
  D# a < D# b = isTrue# (a <## b)
  D# a <= D# b = isTrue# (a <=## b)
  D# a > D# b = isTrue# (a >## b)
  D# a >= D# b = isTrue# (a >=## b)

instance Eq Bool where
  True == b = b
  False == b = not b

instance Ord Bool where
  compare False b = if b then LT else EQ
  compare True b = if b then EQ else GT

instance Eq Ordering where
  LT == LT = True
  EQ == EQ = True
  GT == GT = True
  a == b = a `seq` b `seq` False

instance Ord Ordering where
  compare a b = compare (I# (dataToTag# a)) (I# (dataToTag# b))

instance Eq a => Eq [a] where
  [] == [] = True
  (a : as) == (b : bs) = a == b && as == bs
  _ == _ = False

instance Ord a => Ord [a] where
  compare [] [] = EQ
  compare [] (_ : _) = LT
  compare (_ : _) [] = GT
  compare (a : as) (b : bs) = compare a b `thenCompare` compare as bs

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

instance (Eq a, Eq b) => Eq (a, b) where
  (a, b) == (a', b') = a == a' && b == b'

instance (Ord a, Ord b) => Ord (a, b) where
  compare (a, b) (a', b') = compare a a' `thenCompare` compare b b'
  (a, b) < (a', b') = case compare a a' of { LT -> True; EQ -> b < b'; GT -> False }
  a <= b = not (b < a)
  a > b = b < a
  a >= b = not (a < b)

deriving instance (Eq a, Eq b, Eq c) => Eq (a, b, c)
deriving instance (Eq a, Eq b, Eq c, Eq d) => Eq (a, b, c, d)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e) => Eq (a, b, c, d, e)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f) => Eq (a, b, c, d, e, f)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g) => Eq (a, b, c, d, e, f, g)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h) => Eq (a, b, c, d, e, f, g, h)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i) => Eq (a, b, c, d, e, f, g, h, i)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j) => Eq (a, b, c, d, e, f, g, h, i, j)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j, Eq k)
  => Eq (a, b, c, d, e, f, g, h, i, j, k)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j, Eq k, Eq l)
  => Eq (a, b, c, d, e, f, g, h, i, j, k, l)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j, Eq k, Eq l, Eq m)
  => Eq (a, b, c, d, e, f, g, h, i, j, k, l, m)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j, Eq k, Eq l, Eq m, Eq n)
  => Eq (a, b, c, d, e, f, g, h, i, j, k, l, m, n)
deriving instance (Eq a, Eq b, Eq c, Eq d, Eq e, Eq f, Eq g, Eq h, Eq i, Eq j, Eq k, Eq l, Eq m, Eq n, Eq o)
  => Eq (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)

deriving instance (Ord a, Ord b, Ord c) => Ord (a, b, c)
deriving instance (Ord a, Ord b, Ord c, Ord d) => Ord (a, b, c, d)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e) => Ord (a, b, c, d, e)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f) => Ord (a, b, c, d, e, f)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g) => Ord (a, b, c, d, e, f, g)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h) => Ord (a, b, c, d, e, f, g, h)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i) => Ord (a, b, c, d, e, f, g, h, i)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j)
  => Ord (a, b, c, d, e, f, g, h, i, j)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j, Ord k)
  => Ord (a, b, c, d, e, f, g, h, i, j, k)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j, Ord k, Ord l)
  => Ord (a, b, c, d, e, f, g, h, i, j, k, l)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j, Ord k, Ord l, Ord m)
  => Ord (a, b, c, d, e, f, g, h, i, j, k, l, m)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j, Ord k, Ord l, Ord m, Ord n)
  => Ord (a, b, c, d, e, f, g, h, i, j, k, l, m, n)
deriving instance (Ord a, Ord b, Ord c, Ord d, Ord e, Ord f, Ord g, Ord h, Ord i, Ord j, Ord k, Ord l, Ord m, Ord n,
                   Ord o)
  => Ord (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
