{-# LANGUAGE NoImplicitPrelude #-}

-- | Semigroups and monoids. They cannot stand in "GHC.Base", since 'stimes' takes an 'Integral'.
module GHC.Monoid
  ( Semigroup (..), Monoid (..)
  , stimesDefault, stimesMonoid, stimesIdempotent, stimesIdempotentMonoid
  ) where

import GHC.Base
import GHC.Num
import GHC.Real

-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use fold" -}

infixr 6 <>

-- | Types with an associative operation.
class Semigroup a where
  (<>) :: a -> a -> a
  sconcat :: NonEmpty a -> a
  stimes :: Integral b => b -> a -> a
  sconcat (first :| rest) = go first rest
    where
      go a [] = a
      go a (b : bs) = a <> go b bs
  stimes = stimesDefault

-- | Semigroups with a unit.
class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  mappend = (<>)
  mconcat = foldr mappend mempty
  {-# INLINE mconcat #-}

-- | Combines a positive number of copies, by repeated doubling.
stimesDefault :: (Integral b, Semigroup a) => b -> a -> a
stimesDefault count a
  | count <= 0 = errorWithoutStackTrace "stimes: positive multiplier expected"
  | otherwise = positivePower (<>) a count

-- | 'stimes' for a monoid, which also allows no copies.
stimesMonoid :: (Integral b, Monoid a) => b -> a -> a
stimesMonoid count a = case compare count 0 of
  LT -> errorWithoutStackTrace "stimesMonoid: negative multiplier"
  EQ -> mempty
  GT -> positivePower mappend a count

-- | 'stimes' where @a <> a@ is @a@.
stimesIdempotent :: Integral b => b -> a -> a
stimesIdempotent count a
  | count <= 0 = errorWithoutStackTrace "stimesIdempotent: positive multiplier expected"
  | otherwise = a

-- | 'stimes' for a monoid where @a <> a@ is @a@.
stimesIdempotentMonoid :: (Integral b, Monoid a) => b -> a -> a
stimesIdempotentMonoid count a = case compare count 0 of
  LT -> errorWithoutStackTrace "stimesIdempotentMonoid: negative multiplier"
  EQ -> mempty
  GT -> a

instance Monoid a => Applicative ((,) a) where
  pure b = (mempty, b)
  (a, f) <*> (a', b) = (a <> a', f b)

instance Monoid a => Monad ((,) a) where
  (a, b) >>= f = case f b of (a', c) -> (a <> a', c)

instance (Monoid a, Monoid b) => Applicative ((,,) a b) where
  pure c = (mempty, mempty, c)
  (a, b, f) <*> (a', b', c) = (a <> a', b <> b', f c)

instance (Monoid a, Monoid b) => Monad ((,,) a b) where
  (a, b, c) >>= f = case f c of (a', b', d) -> (a <> a', b <> b', d)

instance (Monoid a, Monoid b, Monoid c) => Applicative ((,,,) a b c) where
  pure d = (mempty, mempty, mempty, d)
  (a, b, c, f) <*> (a', b', c', d) = (a <> a', b <> b', c <> c', f d)

instance (Monoid a, Monoid b, Monoid c) => Monad ((,,,) a b c) where
  (a, b, c, d) >>= f = case f d of (a', b', c', e) -> (a <> a', b <> b', c <> c', e)

instance Semigroup [a] where
  (<>) = (++)
  stimes count as
    | count < 0 = errorWithoutStackTrace "stimes: [], negative multiplier"
    | otherwise = go count
    where go left = if left == 0 then [] else as ++ go (left - 1)

instance Monoid [a] where
  mempty = []
  mconcat = join
  {-# INLINE mconcat #-}

instance Semigroup (NonEmpty a) where
  (a :| as) <> (b :| bs) = a :| as ++ b : bs

instance Semigroup a => Semigroup (Maybe a) where
  Nothing <> b = b
  a <> Nothing = a
  Just a <> Just b = Just (a <> b)
  stimes _ Nothing = Nothing
  stimes count (Just a) = case compare count 0 of
    LT -> errorWithoutStackTrace "stimes: Maybe, negative multiplier"
    EQ -> Nothing
    GT -> Just (stimes count a)

instance Semigroup a => Monoid (Maybe a) where
  mempty = Nothing

instance Semigroup Ordering where
  EQ <> b = b
  a <> _ = a
  stimes = stimesIdempotentMonoid

instance Monoid Ordering where
  mempty = EQ

instance Semigroup b => Semigroup (a -> b) where
  f <> g = \a -> f a <> g a
  stimes count f a = stimes count (f a)

instance Monoid b => Monoid (a -> b) where
  mempty _ = mempty

instance Semigroup a => Semigroup (IO a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (IO a) where
  mempty = pure mempty

instance Semigroup () where
  _ <> _ = ()
  sconcat _ = ()
  stimes _ _ = ()

instance Monoid () where
  mempty = ()
  mconcat _ = ()

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (a', b') = (a <> a', b <> b')
  stimes n (a, b) = (stimes n a, stimes n b)

instance (Monoid a, Monoid b) => Monoid (a, b) where
  mempty = (mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (a', b', c') = (a <> a', b <> b', c <> c')
  stimes n (a, b, c) = (stimes n a, stimes n b, stimes n c)

instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where
  mempty = (mempty, mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c, Semigroup d) => Semigroup (a, b, c, d) where
  (a, b, c, d) <> (a', b', c', d') = (a <> a', b <> b', c <> c', d <> d')
  stimes n (a, b, c, d) = (stimes n a, stimes n b, stimes n c, stimes n d)

instance (Monoid a, Monoid b, Monoid c, Monoid d) => Monoid (a, b, c, d) where
  mempty = (mempty, mempty, mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c, Semigroup d, Semigroup e) => Semigroup (a, b, c, d, e) where
  (a, b, c, d, e) <> (a', b', c', d', e') = (a <> a', b <> b', c <> c', d <> d', e <> e')
  stimes n (a, b, c, d, e) = (stimes n a, stimes n b, stimes n c, stimes n d, stimes n e)

instance (Monoid a, Monoid b, Monoid c, Monoid d, Monoid e) => Monoid (a, b, c, d, e) where
  mempty = (mempty, mempty, mempty, mempty, mempty)
