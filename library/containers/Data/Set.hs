-- | Finite sets of ordered elements. Import this module qualified.
module Data.Set
  ( Set, empty, singleton, fromList, fromAscList, fromDescList, fromDistinctAscList, fromDistinctDescList, powerSet
  , insert, delete, alterF
    -- * Queries
  , member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size, isSubsetOf, isProperSubsetOf, disjoint
    -- * Combining
  , union, unions, difference, (\\), intersection, cartesianProduct, disjointUnion
    -- * Filtering
  , filter, takeWhileAntitone, dropWhileAntitone, spanAntitone, partition, split, splitMember, splitRoot
    -- * By position
  , lookupIndex, findIndex, elemAt, deleteAt, take, drop, splitAt
  , lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax, minView, maxView
    -- * Mapping and folding
  , map, mapMonotonic, foldr, foldl, foldr', foldl', fold, elems, toList, toAscList, toDescList, valid
  , showTree, showTreeWith
  ) where

import Data.Containers.Drawing
import Data.Containers.Listed (firstOfRuns)
import qualified Data.Foldable as Foldable
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Data.Set.Internal
import GHC.Exts (build)
import Prelude hiding (drop, filter, foldl, foldr, map, null, splitAt, take)

infixl 9 \\

-- | O(1). No elements.
empty :: Set a
empty = Tip

-- | O(n). The list must ascend; that is not checked.
fromAscList :: Eq a => [a] -> Set a
fromAscList = fromDistinctAscList . firstOfRuns

-- | O(n). The list must descend; that is not checked.
fromDescList :: Eq a => [a] -> Set a
fromDescList = fromDistinctDescList . firstOfRuns

-- | O(n). The list must descend strictly; that is not checked.
fromDistinctDescList :: [a] -> Set a
fromDistinctDescList = fromDistinctAscList . reverse

-- | All subsets.
powerSet :: Set a -> Set (Set a)
powerSet = link Tip Tip . foldr' withLeast Tip
  where
    withLeast x others = link (singleton x) Tip (mapMonotonic (link x Tip) others) `append` others

-- | O(log n). Removes an element, if it is there.
delete :: Ord a => a -> Set a -> Set a
delete !_ Tip = Tip
delete old set@(Bin _ x l r) = case compare old x of
  LT | l' <- delete old l -> if size l' == size l then set else balanceRight x l' r
  GT | r' <- delete old r -> if size r' == size r then set else balanceLeft x l r'
  EQ -> glue l r

-- | O(log n). Lets an action decide whether an element belongs, given whether it does now.
alterF :: (Ord a, Functor f) => (Bool -> f Bool) -> a -> Set a -> f (Set a)
alterF decide x set = change <$> decide present
  where
    present = member x set
    change wanted
      | wanted == present = set
      | wanted = insert x set
      | otherwise = delete x set

-- | O(log n). Whether an element is there.
member :: Ord a => a -> Set a -> Bool
member !_ Tip = False
member wanted (Bin _ x l r) = case compare wanted x of
  LT -> member wanted l
  GT -> member wanted r
  EQ -> True

-- | O(log n). Whether an element is missing.
notMember :: Ord a => a -> Set a -> Bool
notMember x = not . member x

-- | O(log n). The greatest element below a bound.
lookupLT :: Ord a => a -> Set a -> Maybe a
lookupLT !bound = lastWhere (< bound)

-- | O(log n). The least element above a bound.
lookupGT :: Ord a => a -> Set a -> Maybe a
lookupGT !bound = firstWhere (> bound)

-- | O(log n). The greatest element up to a bound.
lookupLE :: Ord a => a -> Set a -> Maybe a
lookupLE !bound = lastWhere (<= bound)

-- | O(log n). The least element from a bound on.
lookupGE :: Ord a => a -> Set a -> Maybe a
lookupGE !bound = firstWhere (>= bound)

lastWhere :: (a -> Bool) -> Set a -> Maybe a
lastWhere holds = go Nothing
  where
    go best Tip = best
    go best (Bin _ x l r) = if holds x then go (Just x) r else go best l
{-# INLINE lastWhere #-}

firstWhere :: (a -> Bool) -> Set a -> Maybe a
firstWhere holds = go Nothing
  where
    go best Tip = best
    go best (Bin _ x l r) = if holds x then go (Just x) l else go best r
{-# INLINE firstWhere #-}

-- | O(1). Whether there are no elements.
null :: Set a -> Bool
null = Foldable.null

-- | O(m log (n/m + 1)). Whether the second set has every element of the first.
isSubsetOf :: Ord a => Set a -> Set a -> Bool
isSubsetOf Tip _ = True
isSubsetOf (Bin 1 x _ _) b = member x b
isSubsetOf (Bin count x l r) b = count <= size b && found && l `isSubsetOf` below && r `isSubsetOf` above
  where
    (below, found, above) = splitMember x b

-- | O(m log (n/m + 1)). Whether the first set is a subset of the second, and smaller.
isProperSubsetOf :: Ord a => Set a -> Set a -> Bool
isProperSubsetOf a b = size a < size b && a `isSubsetOf` b

-- | O(m log (n/m + 1)). Whether no element is in both sets.
disjoint :: Ord a => Set a -> Set a -> Bool
disjoint Tip _ = True
disjoint _ Tip = True
disjoint (Bin 1 x _ _) b = notMember x b
disjoint (Bin _ x l r) b = case splitMember x b of
  (below, found, above) -> not found && disjoint l below && disjoint r above

-- | O(m log (n/m + 1)). The elements of the first set that the second lacks.
difference :: Ord a => Set a -> Set a -> Set a
difference Tip _ = Tip
difference a Tip = a
difference a (Bin _ x l r)
  | size l' + size r' == size a = a
  | otherwise = append l' r'
  where
    !(Halves below above) = splitAround x a
    !l' = difference below l
    !r' = difference above r

-- | 'difference'.
(\\) :: Ord a => Set a -> Set a -> Set a
(\\) = difference

-- | O(m log (n/m + 1)). The elements of the first set that the second has too.
intersection :: Ord a => Set a -> Set a -> Set a
intersection Tip _ = Tip
intersection _ Tip = Tip
intersection (Bin _ x l r) b = case splitMember x b of
  (below, found, above) -> linkIf found x (intersection l below) (intersection r above)

linkIf :: Bool -> a -> Set a -> Set a -> Set a
linkIf keep x !l !r = if keep then link x l r else append l r

-- | O(mn). All pairs.
cartesianProduct :: Set a -> Set b -> Set (a, b)
cartesianProduct Tip _ = Tip
cartesianProduct _ Tip = Tip
cartesianProduct (Bin _ x l r) b = cartesianProduct l b `append` mapMonotonic (x,) b `append` cartesianProduct r b

-- | O(m + n). The elements of both sets, marked with their side.
disjointUnion :: Set a -> Set b -> Set (Either a b)
disjointUnion a b = mapMonotonic Left a `append` mapMonotonic Right b

-- | O(n). The elements that pass a test.
filter :: (a -> Bool) -> Set a -> Set a
filter keep = go
  where
    go Tip = Tip
    go set@(Bin count x l r)
      | not (keep x) = append l' r'
      | size l' + size r' + 1 == count = set
      | otherwise = link x l' r'
      where
        !l' = go l
        !r' = go r

-- | O(log n). The elements that pass a test, which must hold up to some element and never after.
takeWhileAntitone :: (a -> Bool) -> Set a -> Set a
takeWhileAntitone holds set = take (countWhile holds set) set

-- | O(log n). What 'takeWhileAntitone' leaves.
dropWhileAntitone :: (a -> Bool) -> Set a -> Set a
dropWhileAntitone holds set = drop (countWhile holds set) set

-- | O(log n). 'takeWhileAntitone' and 'dropWhileAntitone'.
spanAntitone :: (a -> Bool) -> Set a -> (Set a, Set a)
spanAntitone holds set = splitAt (countWhile holds set) set

countWhile :: (a -> Bool) -> Set a -> Int
countWhile holds = go 0
  where
    go !count Tip = count
    go count (Bin _ x l r) = if holds x then go (count + size l + 1) r else go count l

-- | O(n). The elements that pass a test, and those that fail it.
partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition test = pair . go
  where
    go Tip = Halves Tip Tip
    go (Bin _ x l r) = case (go l, go r, test x) of
      (Halves yesL noL, Halves yesR noR, passes) -> Halves (linkIf passes x yesL yesR) (linkIf (not passes) x noL noR)

pair :: Halves a -> (Set a, Set a)
pair (Halves a b) = (a, b)

-- | O(log n). The elements below and above a pivot.
split :: Ord a => a -> Set a -> (Set a, Set a)
split pivot = pair . splitAround pivot

-- | O(log n). 'split', and whether the pivot is there.
splitMember :: Ord a => a -> Set a -> (Set a, Bool, Set a)
splitMember pivot set = case splitAround pivot set of
  Halves below above | !found <- size below + size above < size set -> (below, found, above)
{-# INLINE splitMember #-}

-- | O(1). Pieces in ascending order, for working on in parallel.
splitRoot :: Set a -> [Set a]
splitRoot Tip = []
splitRoot (Bin _ x l r) = [l, singleton x, r]

-- | O(log n). How many elements lie below this one, if it is there.
lookupIndex :: Ord a => a -> Set a -> Maybe Int
lookupIndex !wanted = go 0
  where
    go !_ Tip = Nothing
    go before (Bin _ x l r) = case compare wanted x of
      LT -> go before l
      GT -> go (before + size l + 1) r
      EQ -> Just $! before + size l

-- | O(log n). 'lookupIndex' of an element that must be there.
findIndex :: Ord a => a -> Set a -> Int
findIndex x = fromMaybe (error "Set.findIndex: element is not in the set") . lookupIndex x

-- | O(log n). The element at an index, from zero.
elemAt :: Int -> Set a -> a
elemAt !_ Tip = error "Set.elemAt: index out of range"
elemAt index (Bin _ x l r) = case compare index (size l) of
  LT -> elemAt index l
  GT -> elemAt (index - size l - 1) r
  EQ -> x

-- | O(log n). Removes the element at an index.
deleteAt :: Int -> Set a -> Set a
deleteAt !_ Tip = error "Set.deleteAt: index out of range"
deleteAt index (Bin _ x l r) = case compare index (size l) of
  LT -> balanceRight x (deleteAt index l) r
  GT -> balanceLeft x l (deleteAt (index - size l - 1) r)
  EQ -> glue l r

-- | O(log n). The least elements.
take :: Int -> Set a -> Set a
take n (Bin count x l r)
  | n <= size l = take n l
  | n < count = link x l (take (n - size l - 1) r)
take _ set = set

-- | O(log n). All but the least elements.
drop :: Int -> Set a -> Set a
drop n (Bin _ x l r)
  | n > size l = drop (n - size l - 1) r
  | n > 0 = link x (drop n l) r
drop _ set = set

-- | O(log n). 'take' and 'drop'.
splitAt :: Int -> Set a -> (Set a, Set a)
splitAt n set = pair (Halves (take n set) (drop n set))

-- | O(log n). The least element and the others.
minView :: Set a -> Maybe (a, Set a)
minView set = lookupMin set >>= \x -> Just $! (x,) $! deleteMin set
{-# INLINE minView #-}

-- | O(log n). The greatest element and the others.
maxView :: Set a -> Maybe (a, Set a)
maxView set = lookupMax set >>= \x -> Just $! (x,) $! deleteMax set
{-# INLINE maxView #-}

-- | O(log n). 'minView' of a set that must not be empty.
deleteFindMin :: Set a -> (a, Set a)
deleteFindMin = fromMaybe (error "Set.deleteFindMin: can not return the minimal element of an empty set", Tip) . minView

-- | O(log n). 'maxView' of a set that must not be empty.
deleteFindMax :: Set a -> (a, Set a)
deleteFindMax = fromMaybe (error "Set.deleteFindMax: can not return the maximal element of an empty set", Tip) . maxView

-- | O(n log n). The results of a function.
map :: Ord b => (a -> b) -> Set a -> Set b
map f = fromList . List.map f . toAscList

-- | O(n). 'map', for a function that keeps the order strictly; that is not checked.
mapMonotonic :: (a -> b) -> Set a -> Set b
mapMonotonic _ Tip = Tip
mapMonotonic f (Bin count x l r) = Bin count (f x) (mapMonotonic f l) (mapMonotonic f r)

-- | O(n). Folds from the right.
foldr :: (a -> b -> b) -> b -> Set a -> b
foldr = Foldable.foldr
{-# INLINE foldr #-}

-- | O(n). Folds from the left.
foldl :: (b -> a -> b) -> b -> Set a -> b
foldl = Foldable.foldl
{-# INLINE foldl #-}

-- | O(n). Folds from the right, evaluating each step.
foldr' :: (a -> b -> b) -> b -> Set a -> b
foldr' = Foldable.foldr'
{-# INLINE foldr' #-}

-- | O(n). Folds from the left, evaluating each step.
foldl' :: (b -> a -> b) -> b -> Set a -> b
foldl' = Foldable.foldl'
{-# INLINE foldl' #-}

-- | 'foldr'.
fold :: (a -> b -> b) -> b -> Set a -> b
fold = foldr

-- | 'toAscList'.
elems :: Set a -> [a]
elems = toAscList
{-# INLINE elems #-}

-- | 'toAscList'.
toList :: Set a -> [a]
toList = toAscList
{-# INLINE toList #-}

-- | O(n). The elements in descending order.
toDescList :: Set a -> [a]
toDescList set = build (\cons nil -> foldl (flip cons) nil set)
{-# INLINE toDescList #-}

-- | O(n). Whether the tree is ordered and balanced.
valid :: Ord a => Set a -> Bool
valid set = balanced set && and (zipWith (<) elements (List.drop 1 elements))
  where
    elements = toAscList set
    balanced Tip = True
    balanced (Bin count _ l r) =
      count == size l + size r + 1 && not (size l `outweighs` size r || size r `outweighs` size l)
        && balanced l && balanced r

-- | The tree as a picture.
showTree :: Show a => Set a -> String
showTree = showTreeWith True False

-- | Takes whether children hang below their parent, and whether to leave lines between nodes.
showTreeWith :: Show a => Bool -> Bool -> Set a -> String
showTreeWith = draw shape
  where
    shape Tip = Leaf "|"
    shape (Bin 1 x _ _) = Leaf (show x)
    shape (Bin _ x left right) = Fork (show x) left right
