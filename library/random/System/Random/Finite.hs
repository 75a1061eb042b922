{-# LANGUAGE DefaultSignatures #-}

-- | Types whose values can be numbered.
module System.Random.Finite (Numbering (..), Finite, Counted (..)) where

import Data.Int
import Data.Void (Void)
import Data.Word
import GHC.Generics

-- | How many values there are, and the value with each number from 0.
data Numbering a = Numbering Integer (Integer -> a)
  deriving (Functor)

-- | Types with finitely many values. One with 'Generic' needs no methods.
class Finite a where
  numbering :: Numbering a
  default numbering :: (Generic a, Counted (Rep a)) => Numbering a
  numbering = to <$> shapes

-- | 'Finite' for generic representations.
class Counted f where
  shapes :: Numbering (f p)

instance Counted V1 where shapes = Numbering 0 (\_ -> errorWithoutStackTrace "Finite: the type has no values")
instance Counted U1 where shapes = Numbering 1 (const U1)
instance Finite a => Counted (K1 i a) where shapes = K1 <$> numbering
instance Counted f => Counted (M1 i c f) where shapes = M1 <$> shapes

instance (Counted f, Counted g) => Counted (f :+: g) where
  shapes = case (shapes, shapes) of
    (Numbering m left, Numbering n right) -> Numbering (m + n) (\i -> if i < m then L1 (left i) else R1 (right (i - m)))

instance (Counted f, Counted g) => Counted (f :*: g) where
  shapes = case (shapes, shapes) of
    (Numbering m left, Numbering n right) -> Numbering (m * n) (\i -> left (i `quot` n) :*: right (i `rem` n))

wrapping :: forall a. (Bounded a, Integral a) => Numbering a
wrapping = Numbering (toInteger (maxBound :: a) - toInteger (minBound :: a) + 1) fromInteger

instance Finite Int where numbering = wrapping
instance Finite Int8 where numbering = wrapping
instance Finite Int16 where numbering = wrapping
instance Finite Int32 where numbering = wrapping
instance Finite Int64 where numbering = wrapping
instance Finite Word where numbering = wrapping
instance Finite Word8 where numbering = wrapping
instance Finite Word16 where numbering = wrapping
instance Finite Word32 where numbering = wrapping
instance Finite Word64 where numbering = wrapping
instance Finite Char where numbering = Numbering 0x110000 (toEnum . fromInteger)
instance Finite Void
instance Finite ()
instance Finite Bool
instance Finite Ordering
instance Finite a => Finite (Maybe a)
instance (Finite a, Finite b) => Finite (Either a b)
instance (Finite a, Finite b) => Finite (a, b)
instance (Finite a, Finite b, Finite c) => Finite (a, b, c)
instance (Finite a, Finite b, Finite c, Finite d) => Finite (a, b, c, d)
instance (Finite a, Finite b, Finite c, Finite d, Finite e) => Finite (a, b, c, d, e)
instance (Finite a, Finite b, Finite c, Finite d, Finite e, Finite f) => Finite (a, b, c, d, e, f)
