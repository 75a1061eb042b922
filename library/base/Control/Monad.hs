{-# LANGUAGE NoImplicitPrelude #-}

-- | Monads, and control structures for any of them.
module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..)
  , mapM, mapM_, forM, forM_, sequence, sequence_, (=<<), (>=>), (<=<), forever, void
  , join, msum, mfilter, filterM, mapAndUnzipM, zipWithM, zipWithM_, foldM, foldM_, replicateM, replicateM_
  , guard, when, unless, liftM, liftM2, liftM3, liftM4, liftM5, ap, (<$!>)
  ) where

import Data.Foldable (Foldable, foldlM, forM_, mapM_, msum, sequenceA_, sequence_)
import Data.Functor
import Data.Traversable
import GHC.Base hiding (mapM, sequence)
import GHC.List (unzip, zipWith)
import GHC.Num

-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use void" -}

infixl 4 <$!>
infixr 1 >=>, <=<

-- | Composes actions from left to right.
(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
f >=> g = \a -> f a >>= g
{-# INLINE (>=>) #-}

-- | Composes actions from right to left.
(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
g <=< f = f >=> g
{-# INLINE (<=<) #-}

-- | '<$>' that evaluates the result.
(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> action = action >>= \a -> return $! f a
{-# INLINE (<$!>) #-}

-- | Repeats an action for ever.
forever :: Applicative f => f a -> f b
forever action = loop where loop = action *> loop
{-# INLINE forever #-}

-- | Fails unless the condition holds.
guard :: Alternative f => Bool -> f ()
guard condition = if condition then pure () else empty
{-# INLINE guard #-}

-- | Runs the action if the condition does not hold.
unless :: Applicative f => Bool -> f () -> f ()
unless condition action = if condition then pure () else action
{-# INLINE unless #-}

-- | Fails for the results that do not satisfy the predicate.
mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter wanted action = action >>= \a -> if wanted a then return a else mzero

-- | 'filter' by a predicate with effects.
filterM :: Applicative m => (a -> m Bool) -> [a] -> m [a]
filterM wanted = foldr (\a rest -> liftA2 (\keep -> if keep then (a :) else id) (wanted a) rest) (pure [])
{-# INLINE filterM #-}

-- | Runs an action for each element, and separates the halves of the results.
mapAndUnzipM :: Applicative m => (a -> m (b, c)) -> [a] -> m ([b], [c])
mapAndUnzipM f as = unzip <$> traverse f as

-- | 'zipWith' with effects.
zipWithM :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m [c]
zipWithM f as bs = sequenceA (zipWith f as bs)
{-# INLINE zipWithM #-}

-- | 'zipWithM' that drops the results.
zipWithM_ :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m ()
zipWithM_ f as bs = sequenceA_ (zipWith f as bs)
{-# INLINE zipWithM_ #-}

-- | Folds with effects, from the left.
foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM = foldlM
{-# INLINE foldM #-}

-- | 'foldM' that drops the result.
foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f start as = foldlM f start as >> return ()
{-# INLINE foldM_ #-}

-- | Runs an action that many times.
replicateM :: Applicative m => Int -> m a -> m [a]
replicateM count action = go count
  where go left = if left <= 0 then pure [] else liftA2 (:) action (go (left - 1))
{-# INLINE replicateM #-}

-- | 'replicateM' that drops the results.
replicateM_ :: Applicative m => Int -> m a -> m ()
replicateM_ count action = go count
  where go left = if left <= 0 then pure () else action *> go (left - 1)
{-# INLINE replicateM_ #-}
