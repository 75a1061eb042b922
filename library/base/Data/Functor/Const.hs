{-# LANGUAGE NoImplicitPrelude #-}

-- | The functor that holds none of its elements.
module Data.Functor.Const (Const (..)) where

import Data.Bits
import Data.Foldable
import GHC.Base hiding (foldr)
import GHC.Enum
import GHC.Float
import GHC.Ix
import GHC.Monoid
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

-- | A value of the first type, whatever the second.
newtype Const a b = Const {getConst :: a}
  deriving ( Eq, Ord, Bounded, Enum, Ix, Semigroup, Monoid, IsString, Bits, FiniteBits
           , Num, Real, Integral, Fractional, RealFrac, Floating, RealFloat )

instance Show a => Show (Const a b) where
  showsPrec precedence (Const a) = showsUnary "Const" precedence a

instance Read a => Read (Const a b) where
  readPrec = readUnary "Const" Const

instance Functor (Const a) where
  fmap _ (Const a) = Const a

instance Monoid a => Applicative (Const a) where
  pure _ = Const mempty
  Const a <*> Const b = Const (mappend a b)
  liftA2 _ (Const a) (Const b) = Const (mappend a b)

instance Foldable (Const a) where
  foldMap _ _ = mempty
