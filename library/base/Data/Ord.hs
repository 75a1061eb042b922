{-# LANGUAGE NoImplicitPrelude #-}

-- | Order.
module Data.Ord (Ord (..), Ordering (..), comparing, Down (..), clamp) where

import Data.Bits
import GHC.Base
import GHC.Enum
import GHC.Float
import GHC.Ix
import GHC.Later.Ord
import GHC.Monoid
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Redundant lambda" -}

-- | Compares by a key.
comparing :: Ord b => (a -> b) -> a -> a -> Ordering
comparing key = \a b -> compare (key a) (key b)
{-# INLINE comparing #-}

-- | A value under the opposite order.
newtype Down a = Down {getDown :: a}
  deriving (Eq, Num, Semigroup, Monoid, Ix, Real, Fractional, RealFrac, Floating, RealFloat, Bits, FiniteBits)

instance Ord a => Ord (Down a) where
  compare (Down a) (Down b) = compare b a

instance Bounded a => Bounded (Down a) where
  minBound = Down maxBound
  maxBound = Down minBound

instance Show a => Show (Down a) where
  showsPrec precedence (Down a) = showsUnary "Down" precedence a

instance Read a => Read (Down a) where
  readPrec = readUnary "Down" Down

instance Functor Down where
  fmap f (Down a) = Down (f a)

instance Applicative Down where
  pure = Down
  Down f <*> Down a = Down (f a)

instance Monad Down where
  Down a >>= f = f a
