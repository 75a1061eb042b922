-- | Elements in the opposite order.
module Data.Functor.Reverse (Reverse (..)) where

import Control.Applicative
import Control.Applicative.Backwards
import Control.Monad
import Data.Functor.Classes
import Data.Functor.Contravariant
import Data.Monoid

-- | A container that is folded and traversed from its last element.
newtype Reverse f a = Reverse {getReverse :: f a}
  deriving (Functor, Applicative, Alternative, Monad, MonadFail, MonadPlus, Contravariant, Eq1, Ord1)

instance Foldable f => Foldable (Reverse f) where
  foldMap f = getDual . foldMap (Dual . f) . getReverse
  length = length . getReverse

instance Traversable f => Traversable (Reverse f) where
  traverse f = fmap Reverse . forwards . traverse (Backwards . f) . getReverse

instance Show1 f => Show1 (Reverse f) where
  liftShowsPrec one many precedence = showsUnaryWith (liftShowsPrec one many) "Reverse" precedence . getReverse

instance Read1 f => Read1 (Reverse f) where
  liftReadsPrec one many = readsData (readsUnaryWith (liftReadsPrec one many) "Reverse" Reverse)

instance (Eq1 f, Eq a) => Eq (Reverse f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Reverse f a) where compare = compare1
instance (Read1 f, Read a) => Read (Reverse f a) where readsPrec = readsPrec1
instance (Show1 f, Show a) => Show (Reverse f a) where showsPrec = showsPrec1
