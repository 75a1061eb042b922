-- | The steps of folds over vectors of any representation.
module Data.Vector.Generic.Scan
  ( scanl, scanl', scanl1, scanl1', prescanl, prescanl', postscanl, postscanl', scanr, scanr', scanr1, scanr1'
  , prescanr, postscanr, iscanl, iscanl', iscanr, iscanr', prescanr', postscanr'
  ) where

import qualified Data.List as List
import Data.Vector.Generic.Base
import Data.Vector.Generic.Build (create, drop, empty, fromList, length, reverse, toList, unsafeIndex, unsafeInit)
import qualified Data.Vector.Generic.Mutable as Mutable
import Data.Vector.Generic.Stream
import Data.Vector.Generic.Traverse (imapM_)
import qualified Data.Vector.Stream as Stream
import Prelude hiding (drop, length, reverse, scanl, scanl1, scanr, scanr1)

-- | Each step of a left fold.
scanl :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
scanl f z !v = create $ do
  steps <- Mutable.unsafeNew (length v + 1)
  Mutable.unsafeWrite steps 0 z
  -- Reading each step back evaluates it exactly if storing it does.
  steps <$ imapM_ (\i x -> Mutable.unsafeRead steps i >>= \total -> Mutable.unsafeWrite steps (i + 1) (f total x)) v
{-# INLINE scanl #-}

-- | 'scanl', evaluating each step.
scanl' :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
scanl' f z v = unstream (Stream.scanl' f z (stream v))
{-# INLINE scanl' #-}

-- | 'scanl' from the first element.
scanl1 :: Vector v a => (a -> a -> a) -> v a -> v a
scanl1 f v = if length v == 0 then v else withElement v 0 (\first -> scanl f first (drop 1 v))
{-# INLINE scanl1 #-}

-- | 'scanl'' from the first element.
scanl1' :: Vector v a => (a -> a -> a) -> v a -> v a
scanl1' f v = if length v == 0 then v else scanl' f (unsafeIndex v 0) (drop 1 v)

-- | 'scanl' without its last step.
prescanl :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
prescanl f z v = if length v == 0 then empty else scanl f z (unsafeInit v)

-- | 'prescanl', evaluating each step.
prescanl' :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
prescanl' f z v = basicUnsafeSlice 0 (length v) (scanl' f z v)

-- | 'scanl' without its first step.
postscanl :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
postscanl f z = drop 1 . scanl f z

-- | 'postscanl', evaluating each step.
postscanl' :: (Vector v a, Vector v b) => (b -> a -> b) -> b -> v a -> v b
postscanl' f z v = unstream (Stream.postscanl' f z (stream v))
{-# INLINE postscanl' #-}

-- | Each step of a right fold.
scanr :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
scanr f z = reverse . scanl (flip f) z . reverse

-- | 'scanr', evaluating each step.
scanr' :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
scanr' f z = reverse . scanl' (flip f) z . reverse

-- | 'scanr' from the last element.
scanr1 :: Vector v a => (a -> a -> a) -> v a -> v a
scanr1 f = reverse . scanl1 (flip f) . reverse

-- | 'scanr'' from the last element.
scanr1' :: Vector v a => (a -> a -> a) -> v a -> v a
scanr1' f = reverse . scanl1' (flip f) . reverse

-- | 'scanr' without its last step.
prescanr :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
prescanr f z = reverse . prescanl (flip f) z . reverse

-- | 'scanr' without its first step.
postscanr :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
postscanr f z = reverse . postscanl (flip f) z . reverse

-- | 'scanl' with each element's index.
iscanl :: (Vector v a, Vector v b) => (Int -> b -> a -> b) -> b -> v a -> v b
iscanl f z = fromList . List.scanl (\total (i, x) -> f i total x) z . List.zip [0 ..] . toList

-- | 'scanl'' with each element's index.
iscanl' :: (Vector v a, Vector v b) => (Int -> b -> a -> b) -> b -> v a -> v b
iscanl' f z v = unstream (Stream.scanl' (\total (i, x) -> f i total x) z (Stream.indexed (stream v)))
{-# INLINE iscanl' #-}

-- | 'scanr' with each element's index.
iscanr :: (Vector v a, Vector v b) => (Int -> a -> b -> b) -> b -> v a -> v b
iscanr f z v = reverse (iscanl (\i -> flip (f (basicLength v - 1 - i))) z (reverse v))

-- | 'scanr'' with each element's index.
iscanr' :: (Vector v a, Vector v b) => (Int -> a -> b -> b) -> b -> v a -> v b
iscanr' f z v = reverse (iscanl' (\i -> flip (f (basicLength v - 1 - i))) z (reverse v))

-- | 'prescanr', evaluating each step.
prescanr' :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
prescanr' f z = reverse . prescanl' (flip f) z . reverse

-- | 'postscanr', evaluating each step.
postscanr' :: (Vector v a, Vector v b) => (a -> b -> b) -> b -> v a -> v b
postscanr' f z = reverse . postscanl' (flip f) z . reverse
