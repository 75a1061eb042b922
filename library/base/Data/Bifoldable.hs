-- | Folding over containers with two kinds of element.
module Data.Bifoldable
  ( Bifoldable (..), biList, bifoldr', bifoldr1, bifoldrM, bifoldl', bifoldl1, bifoldlM
  , bitraverse_, bifor_, bimapM_, biforM_, bimsum, bisequenceA_, bisequence_, biasum
  , binull, bilength, bielem, binotElem, bifind, bimaximum, biminimum, bimaximumBy, biminimumBy
  , bisum, biproduct, biconcat, biconcatMap, biand, bior, biany, biall
  ) where

import Control.Applicative (Alternative)
import Data.Foldable
import Data.Functor.Const (Const (..))
import Data.Monoid (Dual (..), Endo (..))

-- | Define 'bifoldMap' or 'bifoldr'.
class Bifoldable p where
  bifold :: Monoid m => p m m -> m
  bifold = bifoldMap id id
  bifoldMap :: Monoid m => (a -> m) -> (b -> m) -> p a b -> m
  bifoldMap f g = bifoldr (mappend . f) (mappend . g) mempty
  bifoldr :: (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
  bifoldr f g z p = appEndo (bifoldMap (Endo . f) (Endo . g) p) z
  bifoldl :: (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
  bifoldl f g z p = appEndo (getDual (bifoldMap (Dual . Endo . flip f) (Dual . Endo . flip g) p)) z

instance Bifoldable (,) where bifoldMap f g ~(a, b) = f a <> g b
instance Bifoldable ((,,) x) where bifoldMap f g ~(_, a, b) = f a <> g b
instance Bifoldable ((,,,) x y) where bifoldMap f g ~(_, _, a, b) = f a <> g b
instance Bifoldable ((,,,,) x y z) where bifoldMap f g ~(_, _, _, a, b) = f a <> g b
instance Bifoldable ((,,,,,) w x y z) where bifoldMap f g ~(_, _, _, _, a, b) = f a <> g b
instance Bifoldable ((,,,,,,) v w x y z) where bifoldMap f g ~(_, _, _, _, _, a, b) = f a <> g b
instance Bifoldable Either where bifoldMap = either
instance Bifoldable Const where bifoldMap f _ (Const a) = f a

elements :: Bifoldable p => p a b -> [Either a b]
elements = bifoldr ((:) . Left) ((:) . Right) []

-- | The elements, from the left.
biList :: Bifoldable p => p a a -> [a]
biList = bifoldr (:) (:) []

-- | 'bifoldr', evaluating each step.
bifoldr' :: Bifoldable p => (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
bifoldr' f g z = foldr' (either f g) z . elements

-- | Folds from the last element, which must exist.
bifoldr1 :: Bifoldable p => (a -> a -> a) -> p a a -> a
bifoldr1 f = foldr1 f . biList

-- | 'bifoldr' with effects.
bifoldrM :: (Bifoldable p, Monad m) => (a -> c -> m c) -> (b -> c -> m c) -> c -> p a b -> m c
bifoldrM f g z = foldrM (either f g) z . elements

-- | 'bifoldl', evaluating each step.
bifoldl' :: Bifoldable p => (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
bifoldl' f g z = foldl' (\c -> either (f c) (g c)) z . elements

-- | Folds from the first element, which must exist.
bifoldl1 :: Bifoldable p => (a -> a -> a) -> p a a -> a
bifoldl1 f = foldl1 f . biList

-- | 'bifoldl' with effects.
bifoldlM :: (Bifoldable p, Monad m) => (c -> a -> m c) -> (c -> b -> m c) -> c -> p a b -> m c
bifoldlM f g z = foldlM (\c -> either (f c) (g c)) z . elements

-- | Runs an action for each element.
bitraverse_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bitraverse_ f g = bifoldr ((*>) . f) ((*>) . g) (pure ())

-- | 'bitraverse_', with the container first.
bifor_ :: (Bifoldable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f ()
bifor_ p f g = bitraverse_ f g p

-- | 'bitraverse_'.
bimapM_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bimapM_ = bitraverse_

-- | 'bifor_'.
biforM_ :: (Bifoldable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f ()
biforM_ = bifor_

-- | Runs the elements.
bisequence_ :: (Bifoldable p, Applicative f) => p (f a) (f b) -> f ()
bisequence_ = bitraverse_ id id

-- | 'bisequence_'.
bisequenceA_ :: (Bifoldable p, Applicative f) => p (f a) (f b) -> f ()
bisequenceA_ = bisequence_

-- | The choice between the elements.
biasum :: (Bifoldable p, Alternative f) => p (f a) (f a) -> f a
biasum = asum . biList

-- | 'biasum'.
bimsum :: (Bifoldable p, Alternative f) => p (f a) (f a) -> f a
bimsum = biasum

-- | Whether there are no elements.
binull :: Bifoldable p => p a b -> Bool
binull = null . elements

-- | The number of elements.
bilength :: Bifoldable p => p a b -> Int
bilength = length . elements

-- | Whether an element is there.
bielem :: (Bifoldable p, Eq a) => a -> p a a -> Bool
bielem x = elem x . biList

-- | Whether an element is missing.
binotElem :: (Bifoldable p, Eq a) => a -> p a a -> Bool
binotElem x = notElem x . biList

-- | The first element that passes a test.
bifind :: Bifoldable p => (a -> Bool) -> p a a -> Maybe a
bifind test = find test . biList

-- | The greatest element.
bimaximum :: (Bifoldable p, Ord a) => p a a -> a
bimaximum = maximum . biList

-- | The least element.
biminimum :: (Bifoldable p, Ord a) => p a a -> a
biminimum = minimum . biList

-- | The greatest element by a comparison.
bimaximumBy :: Bifoldable p => (a -> a -> Ordering) -> p a a -> a
bimaximumBy order = maximumBy order . biList

-- | The least element by a comparison.
biminimumBy :: Bifoldable p => (a -> a -> Ordering) -> p a a -> a
biminimumBy order = minimumBy order . biList

-- | The sum of the elements.
bisum :: (Bifoldable p, Num a) => p a a -> a
bisum = sum . biList

-- | The product of the elements.
biproduct :: (Bifoldable p, Num a) => p a a -> a
biproduct = product . biList

-- | The lists, joined.
biconcat :: Bifoldable p => p [a] [a] -> [a]
biconcat = bifold

-- | A list for each element, joined.
biconcatMap :: Bifoldable p => (a -> [c]) -> (b -> [c]) -> p a b -> [c]
biconcatMap = bifoldMap

-- | Whether all are true.
biand :: Bifoldable p => p Bool Bool -> Bool
biand = and . biList

-- | Whether any is true.
bior :: Bifoldable p => p Bool Bool -> Bool
bior = or . biList

-- | Whether any element passes its test.
biany :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biany f g = any (either f g) . elements

-- | Whether all elements pass their test.
biall :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biall f g = all (either f g) . elements
