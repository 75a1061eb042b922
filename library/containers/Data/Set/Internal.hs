{-# LANGUAGE TypeFamilies #-}

-- | Sets as weight-balanced trees: the type, its balancing, and what its instances need.
--
-- Neither child of a node has over three times as many elements as the other, unless the two have
-- one element between them.
module Data.Set.Internal
  ( Set (..), Halves (..), size, singleton, node, outweighs, balanceLeft, balanceRight, link, append, glue
  , splitAround, insert, union, unions, fromList, fromDistinctAscList, toAscList, lookupMin, lookupMax
  , findMin, findMax, deleteMin, deleteMax
  ) where

import Control.DeepSeq (NFData (..))
import Data.Containers.Listed
import Data.Data.Listed
import Data.Foldable (Foldable (..))
import Data.Functor.Classes
import Data.Maybe (fromMaybe)
import Data.Semigroup (stimes, stimesIdempotentMonoid)
import GHC.Exts (build)
import qualified GHC.Exts as Exts (IsList (..))

-- | A finite set, ordered by its elements.
data Set a = Bin !Int !a !(Set a) !(Set a) | Tip

-- | Two sets, both built.
data Halves a = Halves !(Set a) !(Set a)

instance Eq a => Eq (Set a) where
  (==) = liftEq (==)

instance Ord a => Ord (Set a) where
  compare = liftCompare compare

instance Eq1 Set where
  liftEq equal a b = size a == size b && liftEq equal (toAscList a) (toAscList b)

instance Ord1 Set where
  liftCompare order a b = liftCompare order (toAscList a) (toAscList b)

instance Show a => Show (Set a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance (Read a, Ord a) => Read (Set a) where
  readsPrec = readsFromList fromList

instance Show1 Set where
  liftShowsPrec _ many precedence = showsFromListWith many precedence . toAscList

instance Ord a => Semigroup (Set a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Ord a => Monoid (Set a) where
  mempty = Tip
  mconcat = unions

instance Ord a => Exts.IsList (Set a) where
  type Item (Set a) = a
  fromList = fromList
  toList = toAscList

instance NFData a => NFData (Set a) where
  rnf = foldl' (const rnf) ()

instance (Data a, Ord a) => Data (Set a) where
  gfoldl = foldListed fromList toAscList
  gunfold = unfoldListed fromList
  toConstr = listedConstr
  dataTypeOf = listedType "Data.Set.Internal.Set" "fromList"

instance Foldable Set where
  foldMap f = go
    where
      go Tip = mempty
      go (Bin 1 x _ _) = f x
      go (Bin _ x l r) = go l <> (f x <> go r)
  {-# INLINE foldMap #-}
  foldr f = go
    where
      go z Tip = z
      go z (Bin _ x l r) = go (f x (go z r)) l
  {-# INLINE foldr #-}
  foldl f = go
    where
      go z Tip = z
      go z (Bin _ x l r) = go (f (go z l) x) r
  {-# INLINE foldl #-}
  foldr' f = go
    where
      go !z Tip = z
      go z (Bin _ x l r) = go (f x $! go z r) l
  {-# INLINE foldr' #-}
  foldl' f = go
    where
      go !z Tip = z
      go z (Bin _ x l r) = let !left = go z l in go (f left x) r
  {-# INLINE foldl' #-}
  length = size
  null set = size set == 0
  toList = toAscList
  minimum = findMin
  maximum = findMax
  sum = foldl' (+) 0
  product = foldl' (*) 1

-- | O(1). The number of elements.
size :: Set a -> Int
size Tip = 0
size (Bin count _ _ _) = count
{-# INLINE size #-}

-- | O(1). One element.
singleton :: a -> Set a
singleton x = Bin 1 x Tip Tip
{-# INLINE singleton #-}

-- | Joins two trees that are in balance.
node :: a -> Set a -> Set a -> Set a
node x l r = Bin (size l + size r + 1) x l r
{-# INLINE node #-}

-- | Whether a tree of the first size is too big to be the sibling of one of the second.
outweighs :: Int -> Int -> Bool
outweighs heavy light = heavy > 3 * light && heavy > 1
{-# INLINE outweighs #-}

-- | Joins two trees after the left has grown, or the right has shrunk, by a step.
balanceLeft :: a -> Set a -> Set a -> Set a
balanceLeft x l r
  | size l `outweighs` size r = rotateRight x l r
  | otherwise = node x l r
{-# INLINE balanceLeft #-}

-- | Joins two trees after the right has grown, or the left has shrunk, by a step.
balanceRight :: a -> Set a -> Set a -> Set a
balanceRight x l r
  | size r `outweighs` size l = rotateLeft x l r
  | otherwise = node x l r
{-# INLINE balanceRight #-}

rotateRight :: a -> Set a -> Set a -> Set a
rotateRight x (Bin _ y outer inner) r = case inner of
  Bin count z a b | count >= 2 * size outer -> node z (node y outer a) (node x b r)
  _ -> node y outer (node x inner r)
rotateRight x Tip r = node x Tip r

rotateLeft :: a -> Set a -> Set a -> Set a
rotateLeft x l (Bin _ y inner outer) = case inner of
  Bin count z a b | count >= 2 * size outer -> node z (node x l a) (node y b outer)
  _ -> node y (node x l inner) outer
rotateLeft x l Tip = node x l Tip

-- | Joins trees of any sizes around an element that lies between them.
link :: a -> Set a -> Set a -> Set a
link x l (Bin count y inner outer) | 3 * size l < count = balanceLeft y (link x l inner) outer
link x (Bin count y outer inner) r | 3 * size r < count = balanceRight y outer (link x inner r)
link x l r = node x l r

-- | Joins trees of any sizes, the first of which lies before the second.
append :: Set a -> Set a -> Set a
append Tip r = r
append l Tip = l
append l (Bin count y inner outer) | 3 * size l < count = balanceLeft y (append l inner) outer
append (Bin count y outer inner) r | 3 * size r < count = balanceRight y outer (append inner r)
append l r = glue l r

-- | 'append', for trees that are in balance.
glue :: Set a -> Set a -> Set a
glue l r
  | size l > size r = maybe r (\x -> balanceRight x (deleteMax l) r) (lookupMax l)
  | otherwise = maybe l (\x -> balanceLeft x l (deleteMin r)) (lookupMin r)

-- | O(log n). The least element.
lookupMin :: Set a -> Maybe a
lookupMin Tip = Nothing
lookupMin (Bin _ root left _) = Just $! go root left
  where
    go x Tip = x
    go _ (Bin _ x l _) = go x l
{-# INLINE lookupMin #-}

-- | O(log n). The greatest element.
lookupMax :: Set a -> Maybe a
lookupMax Tip = Nothing
lookupMax (Bin _ root _ right) = Just $! go root right
  where
    go x Tip = x
    go _ (Bin _ x _ r) = go x r
{-# INLINE lookupMax #-}

-- | O(log n). The least element, which must exist.
findMin :: Set a -> a
findMin = fromMaybe (error "Set.findMin: empty set has no minimal element") . lookupMin

-- | O(log n). The greatest element, which must exist.
findMax :: Set a -> a
findMax = fromMaybe (error "Set.findMax: empty set has no maximal element") . lookupMax

-- | O(log n). All but the least element.
deleteMin :: Set a -> Set a
deleteMin Tip = Tip
deleteMin (Bin _ _ Tip r) = r
deleteMin (Bin _ x l r) = balanceRight x (deleteMin l) r

-- | O(log n). All but the greatest element.
deleteMax :: Set a -> Set a
deleteMax Tip = Tip
deleteMax (Bin _ _ l Tip) = l
deleteMax (Bin _ x l r) = balanceLeft x l (deleteMax r)

-- | The elements below and above a pivot.
splitAround :: Ord a => a -> Set a -> Halves a
splitAround !_ Tip = Halves Tip Tip
splitAround pivot (Bin _ x l r) = case compare pivot x of
  LT | Halves below above <- splitAround pivot l -> Halves below (link x above r)
  GT | Halves below above <- splitAround pivot r -> Halves (link x l below) above
  EQ -> Halves l r

-- | O(log n). Adds an element, in place of any that equals it.
insert :: Ord a => a -> Set a -> Set a
insert !new Tip = singleton new
insert new (Bin count x l r) = case compare new x of
  LT -> balanceLeft x (insert new l) r
  GT -> balanceRight x l (insert new r)
  EQ -> Bin count new l r

-- | O(m log (n/m + 1)). The elements of either set. Of equal ones, that of the first is kept.
union :: Ord a => Set a -> Set a -> Set a
union a Tip = a
union Tip b = b
union (Bin 1 x _ _) b = insert x b
union a@(Bin count x l r) b
  | size l' + size r' + 1 == count = a
  | otherwise = link x l' r'
  where
    !(Halves below above) = splitAround x b
    !l' = l `union` below
    !r' = r `union` above

-- | The elements of any of the sets.
unions :: (Foldable f, Ord a) => f (Set a) -> Set a
unions = foldl' union Tip

-- | O(n log n), and O(n) for an ascending list. Of equal elements, the last is kept.
fromList :: Ord a => [a] -> Set a
fromList = ascending NoSpine
  where
    ascending !spine (x : rest@(next : _)) | x < next = ascending (extend x spine) rest
    ascending spine rest = foldl' (flip insert) (finish spine) rest

-- | O(n). The list must ascend strictly; that is not checked.
fromDistinctAscList :: [a] -> Set a
fromDistinctAscList = finish . foldl' (flip extend) NoSpine

-- | The right edge of a tree under construction, from the bottom: perfect trees of growing sizes,
-- each with the element that follows it.
data Spine a = Spine !(Set a) !a !(Spine a) | NoSpine

extend :: a -> Spine a -> Spine a
extend new = go Tip
  where
    go r (Spine l x above) | size l == size r = go (node x l r) above
    go tree above = Spine tree new above

finish :: Spine a -> Set a
finish = go Tip
  where
    go !r (Spine l x above) = go (link x l r) above
    go tree NoSpine = tree

-- | O(n). The elements in ascending order.
toAscList :: Set a -> [a]
toAscList set = build (\cons nil -> foldr cons nil set)
{-# INLINE toAscList #-}
