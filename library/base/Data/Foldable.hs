{-# LANGUAGE NoImplicitPrelude #-}

-- | Containers that can be folded to a summary.
module Data.Foldable
  ( Foldable (..), foldrM, foldlM, traverse_, for_, sequenceA_, asum, mapM_, forM_, sequence_, msum
  , concat, concatMap, and, or, any, all, maximumBy, minimumBy, notElem, find
  ) where

import Data.Either
import Data.Maybe
import Data.Monoid
import Data.Ord
import Data.Proxy
import GHC.Base hiding (Any, foldr)
import qualified GHC.List as List
import GHC.Num

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Avoid lambda" -}
{- HLINT ignore "Use >=>" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use elem" -}
{- HLINT ignore "Use fold" -}

infix 4 `elem`, `notElem`

-- | Containers whose elements can be visited in order.
class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap, foldMap' :: Monoid m => (a -> m) -> t a -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a

  fold = foldMap id
  foldMap f = foldr (\a rest -> mappend (f a) rest) mempty
  {-# INLINE foldMap #-}
  foldMap' f = foldl' (\total a -> total <> f a) mempty
  foldr f end as = appEndo (foldMap (Endo . f) as) end
  foldr' f end as = foldl (\continue a -> oneShot (\total -> continue $! f a total)) id as end
  foldl f start as = appEndo (getDual (foldMap (Dual . Endo . flip f) as)) start
  foldl' f start as = foldr (\a continue -> oneShot (\total -> continue $! f total a)) id as start
  {-# INLINE foldl' #-}
  foldr1 f = present "foldr1" . foldr (\a rest -> Just (maybe a (f a) rest)) Nothing
  foldl1 f = present "foldl1" . foldl (\total a -> Just (maybe a (`f` a) total)) Nothing
  toList as = build (\cons nil -> foldr cons nil as)
  {-# INLINE toList #-}
  null = foldr (\_ _ -> False) True
  length = foldl' (\count _ -> count + 1) 0
  elem a = any (a ==)
  maximum = best "maximum" (\a b -> if a >= b then a else b)
  minimum = best "minimum" (\a b -> if a <= b then a else b)
  sum = foldl' (+) 0
  product = foldl' (*) 1
  {-# MINIMAL foldMap | foldr #-}

present :: String -> Maybe a -> a
present function = fromMaybe (errorWithoutStackTrace (function ++ ": empty structure"))

-- | The element that wins all its contests, from left to right.
best :: Foldable t => String -> (a -> a -> a) -> t a -> a
best function winner = present function . foldl' (\leader a -> Just $! maybe a (`winner` a) leader) Nothing
{-# INLINE best #-}

instance Foldable [] where
  foldr = List.foldr
  {-# INLINE foldr #-}
  foldl = List.foldl
  {-# INLINE foldl #-}
  foldl' = List.foldl'
  {-# INLINE foldl' #-}
  foldr' f end = List.foldl' (flip f) end . List.reverse
  foldr1 = List.foldr1
  {-# INLINE foldr1 #-}
  foldl1 = List.foldl1
  {-# INLINE foldl1 #-}
  toList as = as
  null = List.null
  {-# INLINE null #-}
  length = List.length
  {-# INLINE length #-}
  elem = List.elem
  {-# INLINE elem #-}
  maximum = List.maximum
  {-# INLINE maximum #-}
  minimum = List.minimum
  {-# INLINE minimum #-}
  sum = List.sum
  {-# INLINE sum #-}
  product = List.product
  {-# INLINE product #-}

instance Foldable Maybe where
  foldMap = maybe mempty
  foldr f end = maybe end (`f` end)
  foldl f start = maybe start (f start)

instance Foldable NonEmpty where
  foldr f end ~(a :| as) = f a (List.foldr f end as)
  foldl f start (a :| as) = List.foldl f (f start a) as
  foldr1 f (a :| as) = List.foldr1 f (a : as)
  foldl1 f (a :| as) = List.foldl f a as
  toList ~(a :| as) = a : as

instance Foldable (Either a) where
  foldMap = either (const mempty)
  foldr f end = either (const end) (`f` end)

instance Foldable ((,) a) where
  foldMap f (_, b) = f b
  foldr f end (_, b) = f b end
  length _ = 1
  null _ = False

instance Foldable Proxy where
  foldr _ end _ = end

instance Foldable Dual where
  foldMap f = f . getDual

instance Foldable Sum where
  foldMap f = f . getSum

instance Foldable Product where
  foldMap f = f . getProduct

instance Foldable Down where
  foldMap f = f . getDown

instance Foldable First where
  foldMap f = foldMap f . getFirst

instance Foldable Last where
  foldMap f = foldMap f . getLast

instance Foldable f => Foldable (Alt f) where
  foldMap f = foldMap f . getAlt

instance Foldable f => Foldable (Ap f) where
  foldMap f = foldMap f . getAp

-- | Folds with effects, from the right.
foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f end as = foldl (\continue a -> oneShot (\total -> f a total >>= continue)) return as end
{-# INLINE foldrM #-}

-- | Folds with effects, from the left.
foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f start as = foldr (\a continue -> oneShot (\total -> f total a >>= continue)) (oneShot return) as start
{-# INLINE foldlM #-}

-- | Runs an action for each element, and drops the results.
traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f = foldr (\a rest -> f a *> rest) (pure ())
{-# INLINE traverse_ #-}

-- | 'traverse_' with the container first.
for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ as f = traverse_ f as
{-# INLINE for_ #-}

-- | Runs each action, and drops the results.
sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ = traverse_ id
{-# INLINE sequenceA_ #-}

-- | 'traverse_' for monads.
mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f = foldr (\a rest -> f a >> rest) (return ())
{-# INLINE mapM_ #-}

-- | 'mapM_' with the container first.
forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ as f = mapM_ f as
{-# INLINE forM_ #-}

-- | 'sequenceA_' for monads.
sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ = mapM_ id
{-# INLINE sequence_ #-}

-- | The choice between all the alternatives.
asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum = foldr (<|>) empty
{-# INLINE asum #-}

-- | 'asum' for monads.
msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum = asum
{-# INLINE msum #-}

-- | The lists, one after another.
concat :: Foldable t => t [a] -> [a]
concat = concatMap id
{-# INLINE concat #-}

-- | The list for each element, one after another.
concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f as = build (\cons nil -> foldr (\a rest -> List.foldr cons rest (f a)) nil as)
{-# INLINE concatMap #-}

-- | Whether all hold, and whether any does.
and, or :: Foldable t => t Bool -> Bool
and = all id
{-# INLINE and #-}
or = any id
{-# INLINE or #-}

-- | Whether any element satisfies the predicate, and whether all do.
any, all :: Foldable t => (a -> Bool) -> t a -> Bool
any holds = getAny . foldMap (Any . holds)
{-# INLINE any #-}
all holds = getAll . foldMap (All . holds)
{-# INLINE all #-}

-- | The last of the greatest elements, and the first of the least.
maximumBy, minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order = contest "maximumBy" (\a b -> case order a b of { GT -> a; _ -> b }) . toList
{-# INLINE maximumBy #-}
minimumBy order = contest "minimumBy" (\a b -> case order a b of { GT -> b; _ -> a }) . toList
{-# INLINE minimumBy #-}

contest :: String -> (a -> a -> a) -> [a] -> a
contest function = List.reduceOr (present function Nothing)
{-# INLINE contest #-}

-- | Whether the value is not an element.
notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem a as = not (a `elem` as)
{-# INLINE notElem #-}

-- | The first element that satisfies the predicate.
find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find wanted = foldr (\a rest -> if wanted a then Just a else rest) Nothing
{-# INLINE find #-}
