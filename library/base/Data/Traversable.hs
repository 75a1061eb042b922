{-# LANGUAGE NoImplicitPrelude #-}

-- | Containers that can be mapped over with effects.
module Data.Traversable (Traversable (..), for, forM, mapAccumL, mapAccumR, fmapDefault, foldMapDefault) where

import Data.Either
import Data.Foldable (Foldable)
import Data.Functor
import Data.Functor.Const
import Data.Functor.Identity
import Data.Monoid
import Data.Ord
import Data.Proxy
import GHC.Base hiding (Any, mapM, sequence)

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Avoid lambda" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use sequenceA" -}
{- HLINT ignore "Use traverse" -}

-- | Containers whose elements can be visited in order and replaced.
class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f = sequenceA . fmap f
  sequenceA = traverse id
  {-# INLINE sequenceA #-}
  mapM = traverse
  {-# INLINE mapM #-}
  sequence = sequenceA
  {-# INLINE sequence #-}
  {-# MINIMAL traverse | sequenceA #-}

instance Traversable [] where
  traverse f = foldr (\a rest -> liftA2 (:) (f a) rest) (pure [])
  {-# INLINE traverse #-}

instance Traversable Maybe where
  traverse _ Nothing = pure Nothing
  traverse f (Just a) = Just <$> f a

instance Traversable NonEmpty where
  traverse f ~(a :| as) = liftA2 (:|) (f a) (traverse f as)

instance Traversable (Either a) where
  traverse _ (Left a) = pure (Left a)
  traverse f (Right b) = Right <$> f b

instance Traversable ((,) a) where
  traverse f (a, b) = (,) a <$> f b

instance Traversable Proxy where
  traverse _ _ = pure Proxy

instance Traversable (Const a) where
  traverse _ (Const a) = pure (Const a)

instance Traversable Identity where
  traverse f (Identity a) = Identity <$> f a

instance Traversable Dual where
  traverse f (Dual a) = Dual <$> f a

instance Traversable Sum where
  traverse f (Sum a) = Sum <$> f a

instance Traversable Product where
  traverse f (Product a) = Product <$> f a

instance Traversable Down where
  traverse f (Down a) = Down <$> f a

instance Traversable First where
  traverse f (First a) = First <$> traverse f a

instance Traversable Last where
  traverse f (Last a) = Last <$> traverse f a

instance Traversable f => Traversable (Alt f) where
  traverse f (Alt a) = Alt <$> traverse f a

instance Traversable f => Traversable (Ap f) where
  traverse f (Ap a) = Ap <$> traverse f a

-- | 'traverse' with the container first.
for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for as f = traverse f as
{-# INLINE for #-}

-- | 'mapM' with the container first.
forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM as f = mapM f as
{-# INLINE forM #-}

-- | Passes a state lazily from left to right.
newtype Rightwards s a = Rightwards {runRightwards :: s -> (s, a)}

instance Functor (Rightwards s) where
  fmap f step = Rightwards (\s0 -> let (s1, a) = runRightwards step s0 in (s1, f a))

instance Applicative (Rightwards s) where
  pure a = Rightwards (, a)
  liftA2 f left right = Rightwards $ \s0 ->
    let (s1, a) = runRightwards left s0
        (s2, b) = runRightwards right s1
    in (s2, f a b)
  {-# INLINE liftA2 #-}

-- | Passes a state lazily from right to left.
newtype Leftwards s a = Leftwards {reversed :: Rightwards s a}

instance Functor (Leftwards s) where
  fmap f = Leftwards . fmap f . reversed

instance Applicative (Leftwards s) where
  pure = Leftwards . pure
  liftA2 f (Leftwards left) (Leftwards right) = Leftwards (liftA2 (flip f) right left)

-- | Maps with a state that passes from left to right, or from right to left.
mapAccumL, mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL f start as = runRightwards (traverse (\a -> Rightwards (`f` a)) as) start
{-# INLINE mapAccumL #-}
mapAccumR f start as = runRightwards (reversed (traverse (\a -> Leftwards (Rightwards (`f` a))) as)) start

-- | 'fmap' in terms of 'traverse'.
fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault f = runIdentity . traverse (Identity . f)

-- | 'foldMap' in terms of 'traverse'.
foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault f = getConst . traverse (Const . f)
