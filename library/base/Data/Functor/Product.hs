-- | Two functors side by side.
module Data.Functor.Product (Product (..)) where

import Control.Applicative (Alternative (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Functor.Classes

-- | Both an @f@ and a @g@.
data Product f g a = Pair (f a) (g a)
  deriving (Functor, Foldable, Traversable)

instance (Applicative f, Applicative g) => Applicative (Product f g) where
  pure a = Pair (pure a) (pure a)
  Pair f g <*> Pair a b = Pair (f <*> a) (g <*> b)

instance (Alternative f, Alternative g) => Alternative (Product f g) where
  empty = Pair empty empty
  Pair a b <|> Pair c d = Pair (a <|> c) (b <|> d)

instance (Monad f, Monad g) => Monad (Product f g) where
  Pair a b >>= f = Pair (a >>= former . f) (b >>= latter . f)

instance (MonadFix f, MonadFix g) => MonadFix (Product f g) where
  mfix f = Pair (mfix (former . f)) (mfix (latter . f))

former :: Product f g a -> f a
former (Pair a _) = a

latter :: Product f g a -> g a
latter (Pair _ b) = b

instance (MonadPlus f, MonadPlus g) => MonadPlus (Product f g)

instance (Eq1 f, Eq1 g) => Eq1 (Product f g) where
  liftEq equal (Pair a b) (Pair c d) = liftEq equal a c && liftEq equal b d

instance (Ord1 f, Ord1 g) => Ord1 (Product f g) where
  liftCompare order (Pair a b) (Pair c d) = liftCompare order a c <> liftCompare order b d

instance (Read1 f, Read1 g) => Read1 (Product f g) where
  liftReadsPrec one many = readsData (readsBinaryWith (liftReadsPrec one many) (liftReadsPrec one many) "Pair" Pair)

instance (Show1 f, Show1 g) => Show1 (Product f g) where
  liftShowsPrec one many precedence (Pair a b) =
    showsBinaryWith (liftShowsPrec one many) (liftShowsPrec one many) "Pair" precedence a b

instance (Eq1 f, Eq1 g, Eq a) => Eq (Product f g a) where (==) = eq1
instance (Ord1 f, Ord1 g, Ord a) => Ord (Product f g a) where compare = compare1
instance (Read1 f, Read1 g, Read a) => Read (Product f g a) where readsPrec = readsPrec1
instance (Show1 f, Show1 g, Show a) => Show (Product f g a) where showsPrec = showsPrec1

instance (MonadZip f, MonadZip g) => MonadZip (Product f g) where
  mzipWith f (Pair a b) (Pair c d) = Pair (mzipWith f a c) (mzipWith f b d)
