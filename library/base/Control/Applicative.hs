{-# LANGUAGE DerivingStrategies, NoImplicitPrelude #-}

-- | Functors whose effects can be put in sequence.
module Control.Applicative
  ( Applicative (..), Alternative (..), Const (..), WrappedMonad (..), WrappedArrow (..), ZipList (..)
  , (<$>), (<$), (<**>), liftA, liftA3, optional
  ) where

import Control.Arrow
import Data.Foldable (Foldable)
import Data.Functor
import Data.Functor.Const
import Data.Traversable
import Data.Tuple
import GHC.Base
import GHC.List
import GHC.Read
import GHC.Show

-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use fmap" -}

-- | The result of an action, or nothing if it fails.
optional :: Alternative f => f a -> f (Maybe a)
optional action = Just <$> action <|> pure Nothing

-- | A monad as an applicative functor.
newtype WrappedMonad m a = WrapMonad {unwrapMonad :: m a}

instance Monad m => Functor (WrappedMonad m) where
  fmap f (WrapMonad a) = WrapMonad (liftM f a)

instance Monad m => Applicative (WrappedMonad m) where
  pure = WrapMonad . pure
  WrapMonad f <*> WrapMonad a = WrapMonad (ap f a)

instance Monad m => Monad (WrappedMonad m) where
  WrapMonad a >>= f = WrapMonad (a >>= unwrapMonad . f)

instance MonadPlus m => Alternative (WrappedMonad m) where
  empty = WrapMonad mzero
  WrapMonad a <|> WrapMonad b = WrapMonad (mplus a b)

-- | An arrow as an applicative functor.
newtype WrappedArrow arrow a b = WrapArrow {unwrapArrow :: arrow a b}

instance Arrow arrow => Functor (WrappedArrow arrow a) where
  fmap f (WrapArrow b) = WrapArrow (b >>^ f)

instance Arrow arrow => Applicative (WrappedArrow arrow a) where
  pure b = WrapArrow (arr (const b))
  liftA2 f (WrapArrow b) (WrapArrow c) = WrapArrow (b &&& c >>^ uncurry f)

instance ArrowPlus arrow => Alternative (WrappedArrow arrow a) where
  empty = WrapArrow zeroArrow
  WrapArrow b <|> WrapArrow c = WrapArrow (b <+> c)

-- | Lists that combine position by position.
newtype ZipList a = ZipList {getZipList :: [a]}
  deriving (Eq, Ord, Read, Show)
  deriving newtype (Functor, Foldable)

instance Applicative ZipList where
  pure = ZipList . repeat
  liftA2 f (ZipList as) (ZipList bs) = ZipList (zipWith f as bs)

instance Alternative ZipList where
  empty = ZipList []
  ZipList front <|> ZipList back = ZipList (go front back)
    where
      go [] bs = bs
      go (a : as) bs = a : go as (drop 1 bs)

instance Traversable ZipList where
  traverse f = fmap ZipList . traverse f . getZipList
