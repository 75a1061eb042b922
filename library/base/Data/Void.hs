-- | The type with no values.
module Data.Void (Void, absurd, vacuous) where

import Control.Exception (Exception)
import GHC.Ix
import GHC.Monoid
import Text.Read

-- | Has no constructors.
data Void

-- | Anything follows from a value that cannot exist.
absurd :: Void -> a
absurd impossible = case impossible of {}

-- | A container that can hold nothing, at any type.
vacuous :: Functor f => f Void -> f a
vacuous = fmap absurd

instance Eq Void where
  _ == _ = True

instance Ord Void where
  compare _ _ = EQ

instance Show Void where
  showsPrec _ = absurd

instance Read Void where
  readPrec = pfail

instance Ix Void where
  range _ = []
  index _ = absurd
  inRange _ = absurd
  rangeSize _ = 0

instance Semigroup Void where
  a <> _ = a
  stimes = stimesIdempotent

instance Exception Void
