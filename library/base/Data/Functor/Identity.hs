{-# LANGUAGE NoImplicitPrelude #-}

-- | The functor that adds nothing.
module Data.Functor.Identity (Identity (..)) where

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

-- | A value as a computation with no effects.
newtype Identity a = Identity {runIdentity :: a}
  deriving ( Eq, Ord, Bounded, Enum, Ix, Semigroup, Monoid, IsString, Bits, FiniteBits
           , Num, Real, Integral, Fractional, RealFrac, Floating, RealFloat )

instance Show a => Show (Identity a) where
  showsPrec precedence (Identity a) = showsUnary "Identity" precedence a

instance Read a => Read (Identity a) where
  readPrec = readUnary "Identity" Identity

instance Functor Identity where
  fmap f (Identity a) = Identity (f a)

instance Applicative Identity where
  pure = Identity
  Identity f <*> Identity a = Identity (f a)
  liftA2 f (Identity a) (Identity b) = Identity (f a b)

instance Monad Identity where
  Identity a >>= f = f a

instance Foldable Identity where
  foldMap f (Identity a) = f a
  foldr f end (Identity a) = f a end
