-- | Streams: vectors as loops that have not run yet.
--
-- A function that can fuse reads its vectors through 'consume' and makes its result through
-- 'produce'. The optimiser rewrites @consume _ (produce _ s)@ to @s@, and the steps, which are all
-- inlined and keep their state in strict products, then join into one loop.
module Data.Vector.Stream
  ( Stream (..), Step (..), Size (..), produce, consume
  , counted, unfoldr, unfoldrN, fromList, map, imap, indexed, zipWith, mapMaybe, takeWhile, postscanl', scanl'
  , length, foldr, foldl', foldl1', foldM
  ) where

import Data.List (uncons)
import Prelude hiding (foldr, length, map, takeWhile, zipWith)

-- | A step function, its first state, and what is known of the length.
data Stream a = forall s. Stream (s -> Step s a) !s !Size

-- | The end, or an element and the next state.
data Step s a = Done | Yield a !s

-- | What is known of a length.
data Size = Exactly !Int | AtMost !Int | Unknown

data Both s t = Both !s !t

-- | A count, and a value that stays lazy.
data Counted a = Counted !Int a

-- The optimiser knows these two by calls with both arguments.
{- HLINT ignore produce "Eta reduce" -}
{- HLINT ignore consume "Eta reduce" -}

-- | Makes a vector of a stream.
produce :: (stream -> vector) -> stream -> vector
produce materialise stream = materialise stream

-- | Makes a stream of a vector.
consume :: (vector -> stream) -> vector -> stream
consume walk vector = walk vector

atMost :: Size -> Size
atMost (Exactly n) = AtMost n
atMost size = size
{-# INLINE atMost #-}

-- | The element at each index below a length, which a function hands over without evaluating it.
counted :: Int -> (Int -> (a -> Step Int a) -> Step Int a) -> Stream a
counted count at = Stream step 0 (Exactly (max 0 count))
  where
    step i = if i < count then at i (\x -> Yield x (i + 1)) else Done
    {-# INLINE step #-}
{-# INLINE counted #-}

-- | Grows a stream from a seed.
unfoldr :: (b -> Maybe (a, b)) -> b -> Stream a
unfoldr grow seed = case unfoldrN maxBound grow seed of Stream step start _ -> Stream step start Unknown
{-# INLINE unfoldr #-}

-- | 'unfoldr', up to a length.
unfoldrN :: Int -> (b -> Maybe (a, b)) -> b -> Stream a
unfoldrN count grow first = Stream step (Counted count first) (AtMost (max 0 count))
  where
    step (Counted left seed)
      | left > 0, Just (x, next) <- grow seed = Yield x (Counted (left - 1) next)
      | otherwise = Done
    {-# INLINE step #-}
{-# INLINE unfoldrN #-}

-- | The elements of a list.
fromList :: [a] -> Stream a
fromList = unfoldr uncons
{-# INLINE fromList #-}

-- | Applies a function to each element.
map :: (a -> b) -> Stream a -> Stream b
map f (Stream next start size) = Stream step start size
  where
    step s = case next s of
      Yield x t -> Yield (f x) t
      Done -> Done
    {-# INLINE step #-}
{-# INLINE map #-}

-- | 'map' with each element's index.
imap :: (Int -> a -> b) -> Stream a -> Stream b
imap f (Stream next start size) = Stream step (Both 0 start) size
  where
    step (Both i s) = case next s of
      Yield x t -> Yield (f i x) (Both (i + 1) t)
      Done -> Done
    {-# INLINE step #-}
{-# INLINE imap #-}

-- | Pairs each element with its index.
indexed :: Stream a -> Stream (Int, a)
indexed = imap (,)
{-# INLINE indexed #-}

-- | Combines elements up to the end of the shorter stream.
zipWith :: (a -> b -> c) -> Stream a -> Stream b -> Stream c
zipWith f (Stream nextA startA sizeA) (Stream nextB startB sizeB) = Stream step (Both startA startB) size
  where
    step (Both a b)
      | Yield x a' <- nextA a, Yield y b' <- nextB b = Yield (f x y) (Both a' b')
      | otherwise = Done
    {-# INLINE step #-}
    size = case (sizeA, sizeB) of
      (Exactly m, Exactly n) -> Exactly (min m n)
      (Unknown, _) -> atMost sizeB
      _ -> atMost sizeA
{-# INLINE zipWith #-}

-- | Changes or drops each element.
mapMaybe :: (a -> Maybe b) -> Stream a -> Stream b
mapMaybe f (Stream next start size) = Stream step start (atMost size)
  where
    step !first = search first
      where
        search !s = case next s of
          Yield x t -> maybe (search t) (`Yield` t) (f x)
          Done -> Done
    {-# INLINE step #-}
{-# INLINE mapMaybe #-}

-- | The longest prefix that passes a test.
takeWhile :: (a -> Bool) -> Stream a -> Stream a
takeWhile test (Stream next start size) = Stream step start (atMost size)
  where
    step s = case next s of
      Yield x t | test x -> Yield x t
      _ -> Done
    {-# INLINE step #-}
{-# INLINE takeWhile #-}

-- | Each step of a strict left fold, after the first.
postscanl' :: (b -> a -> b) -> b -> Stream a -> Stream b
postscanl' f z (Stream next start size) = Stream step (Both z start) size
  where
    step (Both total s) = case next s of
      Yield x t | !later <- f total x -> Yield later (Both later t)
      Done -> Done
    {-# INLINE step #-}
{-# INLINE postscanl' #-}

-- | Each step of a strict left fold.
scanl' :: (b -> a -> b) -> b -> Stream a -> Stream b
scanl' f z (Stream next start size) = Stream step (Both True (Both z start)) longer
  where
    step (Both False _) = Done
    step (Both True (Both total s)) = Yield total $ case next s of
      Yield x t -> Both True (Both (f total x) t)
      Done -> Both False (Both total s)
    {-# INLINE step #-}
    longer = case size of
      Exactly n -> Exactly (n + 1)
      AtMost n -> AtMost (n + 1)
      Unknown -> Unknown
{-# INLINE scanl' #-}

-- | The number of elements.
length :: Stream a -> Int
length (Stream _ _ (Exactly n)) = n
length stream = foldl' (\count _ -> count + 1) 0 stream
{-# INLINE length #-}

-- | Folds from the right.
foldr :: (a -> b -> b) -> b -> Stream a -> b
foldr f z (Stream next start _) = go start
  where
    go !s = case next s of
      Yield x t -> f x (go t)
      Done -> z
{-# INLINE foldr #-}

-- | Folds from the left, evaluating each step.
foldl' :: (b -> a -> b) -> b -> Stream a -> b
foldl' f z (Stream next start _) = go z start
  where
    go !total !s = case next s of
      Yield x t -> go (f total x) t
      Done -> total
{-# INLINE foldl' #-}

-- | 'foldl'' from the first element. The string names the caller, for the error if there is none.
foldl1' :: String -> (a -> a -> a) -> Stream a -> a
foldl1' caller f (Stream next start size) = case next start of
  Yield x s -> foldl' f x (Stream next s size)
  Done -> errorWithoutStackTrace (caller ++ ": empty vector")
{-# INLINE foldl1' #-}

-- | Folds from the left with effects.
foldM :: Monad m => (b -> a -> m b) -> b -> Stream a -> m b
foldM f z (Stream next start _) = go z start
  where
    go total !s = case next s of
      Yield x t -> f total x >>= \later -> go later t
      Done -> return total
{-# INLINE foldM #-}
