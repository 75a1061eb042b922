{-# LANGUAGE NoImplicitPrelude #-}

-- | A choice of two types.
module Data.Either (Either (..), either, lefts, rights, partitionEithers, isLeft, isRight, fromLeft, fromRight) where

import GHC.Base
import GHC.Monoid
import GHC.Read
import GHC.Show

-- | One value or another. As a monad it stops at the first 'Left'.
data Either a b = Left a | Right b
  deriving (Eq, Ord, Read, Show)

instance Functor (Either a) where
  fmap _ (Left a) = Left a
  fmap f (Right b) = Right (f b)

instance Applicative (Either a) where
  pure = Right
  Left a <*> _ = Left a
  Right f <*> b = fmap f b

instance Monad (Either a) where
  Left a >>= _ = Left a
  Right b >>= f = f b

instance Semigroup (Either a b) where
  Left _ <> b = b
  a <> _ = a

-- | Applies the function for whichever side the value is on.
either :: (a -> c) -> (b -> c) -> Either a b -> c
either f _ (Left a) = f a
either _ g (Right b) = g b
{-# INLINE either #-}

-- | The values on the left.
lefts :: [Either a b] -> [a]
lefts values = [a | Left a <- values]
{-# INLINE lefts #-}

-- | The values on the right.
rights :: [Either a b] -> [b]
rights values = [b | Right b <- values]
{-# INLINE rights #-}

-- | 'lefts' and 'rights' at once.
partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers = foldr place ([], [])
  where
    place (Left a) ~(as, bs) = (a : as, bs)
    place (Right b) ~(as, bs) = (as, b : bs)

-- | Which side the value is on.
isLeft, isRight :: Either a b -> Bool
isLeft = either (const True) (const False)
isRight = either (const False) (const True)

-- | The value on the left, or a default.
fromLeft :: a -> Either a b -> a
fromLeft missing = either id (const missing)

-- | The value on the right, or a default.
fromRight :: b -> Either a b -> b
fromRight missing = either (const missing) id
