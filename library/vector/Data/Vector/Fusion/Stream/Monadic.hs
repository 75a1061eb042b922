{-# LANGUAGE LambdaCase #-}

-- | Streams with effects, for packages that build their own. idler fuses vectors through "Data.Vector.Stream".
module Data.Vector.Fusion.Stream.Monadic
  ( Stream (..), Step (..), SPEC (..), empty, singleton, unfoldr, unfoldrM, generate, generateM, replicate, replicateM
  , fromList, toList, map, mapM, mapM_, trans, filter, zip, zipWith, take, foldl', foldM, foldM', length
  ) where

import Control.Monad (void)
import Data.List (uncons)
import GHC.Exts (SPEC (..))
import Prelude hiding (filter, length, map, mapM, mapM_, replicate, take, zip, zipWith)

-- | A step function and its first state.
data Stream m a = forall s. Stream (s -> m (Step s a)) s

-- | An element or none, with the next state, or the end.
data Step s a = Yield a s | Skip s | Done
  deriving (Functor)

instance Monad m => Functor (Stream m) where fmap = map

empty :: Monad m => Stream m a
empty = fromList []

singleton :: Monad m => a -> Stream m a
singleton x = fromList [x]

unfoldr :: Monad m => (s -> Maybe (a, s)) -> s -> Stream m a
unfoldr grow = unfoldrM (pure . grow)

unfoldrM :: Monad m => (s -> m (Maybe (a, s))) -> s -> Stream m a
unfoldrM grow = Stream (fmap (maybe Done (uncurry Yield)) . grow)

generate :: Monad m => Int -> (Int -> a) -> Stream m a
generate count at = generateM count (pure . at)

generateM :: Monad m => Int -> (Int -> m a) -> Stream m a
generateM count at = Stream (\i -> if i < count then (`Yield` (i + 1)) <$> at i else pure Done) 0

replicate :: Monad m => Int -> a -> Stream m a
replicate count = generate count . const

replicateM :: Monad m => Int -> m a -> Stream m a
replicateM count = generateM count . const

fromList :: Monad m => [a] -> Stream m a
fromList = unfoldr uncons

toList :: Monad m => Stream m a -> m [a]
toList = fmap reverse . foldl' (flip (:)) []

map :: Monad m => (a -> b) -> Stream m a -> Stream m b
map f (Stream next start) = Stream (fmap (fmap f) . next) start

-- | Replaces each step that has an element.
onYield :: Monad m => (forall s. a -> s -> m (Step s b)) -> Stream m a -> Stream m b
onYield change (Stream next start) = Stream step start
  where
    step s = next s >>= \case
      Yield x t -> change x t
      Skip t -> pure (Skip t)
      Done -> pure Done
{-# INLINE onYield #-}

mapM :: Monad m => (a -> m b) -> Stream m a -> Stream m b
mapM f = onYield (\x s -> (`Yield` s) <$> f x)

mapM_ :: Monad m => (a -> m b) -> Stream m a -> m ()
mapM_ f = foldM (const (void . f)) ()

trans :: (Monad m, Monad n) => (forall z. m z -> n z) -> Stream m a -> Stream n a
trans change (Stream next start) = Stream (change . next) start

filter :: Monad m => (a -> Bool) -> Stream m a -> Stream m a
filter test = onYield (\x s -> pure (if test x then Yield x s else Skip s))

zip :: Monad m => Stream m a -> Stream m b -> Stream m (a, b)
zip = zipWith (,)

zipWith :: Monad m => (a -> b -> c) -> Stream m a -> Stream m b -> Stream m c
zipWith f (Stream nextA startA) (Stream nextB startB) = Stream step (startA, startB, Nothing)
  where
    step (a, b, Nothing) = onStep (\x s -> Skip (s, b, Just x)) (, b, Nothing) <$> nextA a
    step (a, b, Just x) = onStep (\y s -> Yield (f x y) (a, s, Nothing)) (a, , Just x) <$> nextB b

onStep :: (a -> s -> Step t b) -> (s -> t) -> Step s a -> Step t b
onStep yield _ (Yield x s) = yield x s
onStep _ skip (Skip s) = Skip (skip s)
onStep _ _ Done = Done

take :: Monad m => Int -> Stream m a -> Stream m a
take count = zipWith (const id) (replicate count ())

foldl' :: Monad m => (b -> a -> b) -> b -> Stream m a -> m b
foldl' f = foldM' (\total -> pure . f total)

foldM, foldM' :: Monad m => (b -> a -> m b) -> b -> Stream m a -> m b
foldM f first (Stream next start) = go first start
  where
    go total s = next s >>= \case
      Yield x t -> f total x >>= (`go` t)
      Skip t -> go total t
      Done -> pure total
foldM' f !first = foldM (\total x -> f total x >>= (pure $!)) first

length :: Monad m => Stream m a -> m Int
length = foldl' (\count _ -> count + 1) 0
