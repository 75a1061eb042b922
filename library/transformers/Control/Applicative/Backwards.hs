-- | Effects in the opposite order.
module Control.Applicative.Backwards (Backwards (..)) where

import Control.Applicative
import Data.Functor.Classes
import Data.Functor.Contravariant

-- | An applicative functor whose '<*>' runs its right side first.
newtype Backwards f a = Backwards {forwards :: f a}
  deriving (Functor, Foldable, Traversable, Alternative, Contravariant, Eq1, Ord1)

instance Applicative f => Applicative (Backwards f) where
  pure = Backwards . pure
  Backwards f <*> Backwards a = Backwards (a <**> f)

instance Show1 f => Show1 (Backwards f) where
  liftShowsPrec one many precedence = showsUnaryWith (liftShowsPrec one many) "Backwards" precedence . forwards

instance Read1 f => Read1 (Backwards f) where
  liftReadsPrec one many = readsData (readsUnaryWith (liftReadsPrec one many) "Backwards" Backwards)

instance (Eq1 f, Eq a) => Eq (Backwards f a) where (==) = eq1
instance (Ord1 f, Ord a) => Ord (Backwards f a) where compare = compare1
instance (Read1 f, Read a) => Read (Backwards f a) where readsPrec = readsPrec1
instance (Show1 f, Show a) => Show (Backwards f a) where showsPrec = showsPrec1
