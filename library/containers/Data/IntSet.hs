{-# LANGUAGE TypeFamilies #-}

-- | Finite sets of 'Int', as Patricia trees whose leaves are bitmaps. Import this module qualified.
-- W is the number of bits in an element, or the number of elements if that is less.
module Data.IntSet
  ( IntSet, Key, empty, singleton, fromList, fromAscList, fromDistinctAscList, insert, delete, alterF
    -- * Queries
  , member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size, isSubsetOf, isProperSubsetOf, disjoint
    -- * Combining
  , union, unions, difference, (\\), intersection
    -- * Filtering
  , filter, partition, split, splitMember, splitRoot
  , findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax, minView, maxView
    -- * Mapping and folding
  , map, mapMonotonic, foldr, foldl, foldr', foldl', fold, elems, toList, toAscList, toDescList
  , showTree, showTreeWith
  ) where

import Control.Applicative ((<|>))
import Control.DeepSeq (NFData (..), rwhnf)
import Data.Bits (complement, countLeadingZeros, countTrailingZeros, popCount, unsafeShiftL, xor, (.&.), (.|.))
import Data.Containers.Branch
import Data.Containers.Drawing
import Data.Containers.Listed (readsFromList, showsFromList)
import Data.Data.Listed
import qualified Data.Foldable as Foldable
import Data.Maybe (fromMaybe)
import Data.Semigroup (stimes, stimesIdempotentMonoid)
import GHC.Exts (build)
import qualified GHC.Exts as Exts (IsList (..))
import Prelude hiding (filter, foldl, foldr, map, null)

infixl 9 \\

-- | A finite set of 'Int'. A 'Tip' holds a block of 64: its first key, and a bitmap that is not
-- zero. 'Nil' is never a child.
data IntSet = Bin !Branch !IntSet !IntSet | Tip !Key !Word | Nil
  deriving (Eq)

instance Ord IntSet where
  compare a b = compare (toAscList a) (toAscList b)

instance Show IntSet where
  showsPrec precedence = showsFromList precedence . toAscList

instance Read IntSet where
  readsPrec = readsFromList fromList

instance Semigroup IntSet where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Monoid IntSet where
  mempty = Nil
  mconcat = unions

instance Exts.IsList IntSet where
  type Item IntSet = Key
  fromList = fromList
  toList = toAscList

instance Data IntSet where
  gfoldl = foldListed fromList toAscList
  gunfold = unfoldListed fromList
  toConstr = listedConstr
  dataTypeOf = listedType "Data.IntSet.Internal.IntSet" "fromList"

instance NFData IntSet where
  rnf = rwhnf

blockOf :: Key -> Key
blockOf key = key .&. complement 63

bitOf :: Key -> Word
bitOf key = 1 `unsafeShiftL` (key .&. 63)

highestBit :: Word -> Int
highestBit bits = 63 - countLeadingZeros bits

-- | The bits of a block for the keys below a bound.
bitsBelow :: Key -> Key -> Word
bitsBelow bound block = case compare block (blockOf bound) of
  LT -> maxBound
  EQ -> bitOf bound - 1
  GT -> 0

-- | The bits of a block for the keys up to a bound.
bitsUpTo :: Key -> Key -> Word
bitsUpTo bound block = bitsBelow bound block .|. (if block == blockOf bound then bitOf bound else 0)

leaf :: Key -> Word -> IntSet
leaf block bits = if bits == 0 then Nil else Tip block bits

fork :: Branch -> IntSet -> IntSet -> IntSet
fork _ Nil r = r
fork _ l Nil = l
fork branch l r = Bin branch l r
{-# INLINE fork #-}

link :: Key -> IntSet -> Key -> IntSet -> IntSet
link !keyA !a !keyB !b = orderBranches fork keyA a keyB b

-- | O(1). No elements.
empty :: IntSet
empty = Nil

-- | O(1). One element.
singleton :: Key -> IntSet
singleton key = Tip (blockOf key) (bitOf key)

-- | O(nW). The elements of a list.
fromList :: [Key] -> IntSet
fromList = Foldable.foldl' (flip insert) Nil
{-# INLINE fromList #-}

-- | O(n). 'fromList', for elements that ascend.
fromAscList :: [Key] -> IntSet
fromAscList = joinAscending Bin Nil keyOf . tips
  where
    tips [] = []
    tips (key : rest) = fill (blockOf key) (bitOf key) rest
    fill !block !bits (key : rest) | blockOf key == block = fill block (bits .|. bitOf key) rest
    fill block bits rest = Tip block bits : tips rest
    keyOf (Tip block _) = block
    keyOf _ = 0

-- | 'fromAscList'.
fromDistinctAscList :: [Key] -> IntSet
fromDistinctAscList = fromAscList

-- | O(W). Adds an element.
insert :: Key -> IntSet -> IntSet
insert !key set = case set of
  Bin branch l r
    | not (branch `covers` key) -> link key (singleton key) (lowestKey branch) set
    | key `goesLeft` branch -> Bin branch (insert key l) r
    | otherwise -> Bin branch l (insert key r)
  Tip block bits
    | block == blockOf key -> Tip block (bits .|. bitOf key)
    | otherwise -> link key (singleton key) block set
  Nil -> singleton key

-- | O(W). Removes an element, if it is there.
delete :: Key -> IntSet -> IntSet
delete !key (Bin branch l r)
  | key `goesLeft` branch = fork branch (delete key l) r
  | otherwise = fork branch l (delete key r)
delete key (Tip block bits) | block == blockOf key = leaf block (bits .&. complement (bitOf key))
delete _ set = set

-- | O(W). Lets an action decide whether an element belongs, given whether it does now.
alterF :: Functor f => (Bool -> f Bool) -> Key -> IntSet -> f IntSet
alterF decide key set = (\wanted -> if wanted then insert key set else delete key set) <$> decide (member key set)

-- | O(W). Whether an element is there.
member :: Key -> IntSet -> Bool
member !key (Bin branch l r) = member key (if key `goesLeft` branch then l else r)
member key (Tip block bits) = block == blockOf key && bits .&. bitOf key /= 0
member _ Nil = False

-- | O(W). Whether an element is missing.
notMember :: Key -> IntSet -> Bool
notMember key = not . member key

-- | O(W). The greatest element below a bound.
lookupLT :: Key -> IntSet -> Maybe Key
lookupLT bound set = if bound == minBound then Nothing else lookupLE (bound - 1) set

-- | O(W). The least element above a bound.
lookupGT :: Key -> IntSet -> Maybe Key
lookupGT bound set = if bound == maxBound then Nothing else lookupGE (bound + 1) set

-- | O(W). The greatest element up to a bound.
lookupLE :: Key -> IntSet -> Maybe Key
lookupLE !bound (Bin branch l r)
  | bound `goesLeft` branch = lookupLE bound l
  | otherwise = lookupLE bound r <|> lookupMax l
lookupLE bound (Tip block bits) = lookupMax (leaf block (bits .&. bitsUpTo bound block))
lookupLE _ Nil = Nothing

-- | O(W). The least element from a bound on.
lookupGE :: Key -> IntSet -> Maybe Key
lookupGE !bound (Bin branch l r)
  | bound `goesLeft` branch = lookupGE bound l <|> lookupMin r
  | otherwise = lookupGE bound r
lookupGE bound (Tip block bits) = lookupMin (leaf block (bits .&. complement (bitsBelow bound block)))
lookupGE _ Nil = Nothing

lookupMin :: IntSet -> Maybe Key
lookupMin (Bin _ l _) = lookupMin l
lookupMin (Tip block bits) = Just $! block + countTrailingZeros bits
lookupMin Nil = Nothing

lookupMax :: IntSet -> Maybe Key
lookupMax (Bin _ _ r) = lookupMax r
lookupMax (Tip block bits) = Just $! block + highestBit bits
lookupMax Nil = Nothing

-- | O(1). Whether there are no elements.
null :: IntSet -> Bool
null Nil = True
null _ = False

-- | O(n). The number of elements.
size :: IntSet -> Int
size (Bin _ l r) = size l + size r
size (Tip _ bits) = popCount bits
size Nil = 0

-- | O(n + m). Whether the second set has every element of the first.
isSubsetOf :: IntSet -> IntSet -> Bool
isSubsetOf a b = null (difference a b)

-- | O(n + m). Whether the first set is a subset of the second, and smaller.
isProperSubsetOf :: IntSet -> IntSet -> Bool
isProperSubsetOf a b = a `isSubsetOf` b && a /= b

-- | O(n + m). Whether no element is in both sets.
disjoint :: IntSet -> IntSet -> Bool
disjoint a b = null (intersection a b)

-- | Combines the bitmaps of the blocks of both sets, and gives the other functions whole subtrees
-- that only one set has.
mergeTrees :: (Word -> Word -> Word) -> (IntSet -> IntSet) -> (IntSet -> IntSet) -> IntSet -> IntSet -> IntSet
mergeTrees both onlyFirst onlySecond = go
  where
    go Nil b = onlySecond b
    go a Nil = onlyFirst a
    go a@(Tip j x) b@(Tip k y)
      | j == k = leaf j (both x y)
      | otherwise = apart j a k b
    go a@(Tip j _) b@(Bin q l r)
      | not (q `covers` j) = apart j a (lowestKey q) b
      | j `goesLeft` q = fork q (go a l) (onlySecond r)
      | otherwise = fork q (onlySecond l) (go a r)
    go a@(Bin p l r) b@(Tip k _)
      | not (p `covers` k) = apart (lowestKey p) a k b
      | k `goesLeft` p = fork p (go l b) (onlyFirst r)
      | otherwise = fork p (onlyFirst l) (go r b)
    go a@(Bin p l r) b@(Bin q l' r') = case overlap p q of
      Same -> fork p (go l l') (go r r')
      SecondInLeft -> fork p (go l b) (onlyFirst r)
      SecondInRight -> fork p (onlyFirst l) (go r b)
      FirstInLeft -> fork q (go a l') (onlySecond r')
      FirstInRight -> fork q (onlySecond l') (go a r')
      Apart -> apart (lowestKey p) a (lowestKey q) b
    apart j a k b = link j (onlyFirst a) k (onlySecond b)
{-# INLINE mergeTrees #-}

-- | O(n + m). The elements of either set.
union :: IntSet -> IntSet -> IntSet
union = mergeTrees (.|.) id id

-- | The elements of any of the sets.
unions :: Foldable f => f IntSet -> IntSet
unions = Foldable.foldl' union Nil

-- | O(n + m). The elements of the first set that the second lacks.
difference :: IntSet -> IntSet -> IntSet
difference = mergeTrees (\x y -> x .&. complement y) id (const Nil)

-- | 'difference'.
(\\) :: IntSet -> IntSet -> IntSet
(\\) = difference

-- | O(n + m). The elements of both sets.
intersection :: IntSet -> IntSet -> IntSet
intersection = mergeTrees (.&.) (const Nil) (const Nil)

-- | O(n). The elements that pass a test.
filter :: (Key -> Bool) -> IntSet -> IntSet
filter keep = go
  where
    go (Bin branch l r) = fork branch (go l) (go r)
    go set@(Tip block _) = leaf block (foldl' (\bits key -> if keep key then bits .|. bitOf key else bits) 0 set)
    go Nil = Nil

-- | O(n). The elements that pass a test, and those that fail it.
partition :: (Key -> Bool) -> IntSet -> (IntSet, IntSet)
partition test set = let !passed = filter test set in (passed, difference set passed)

-- | O(W). The elements below and above a pivot.
split :: Key -> IntSet -> (IntSet, IntSet)
split !pivot set = (below set, above set)
  where
    below (Bin branch l r) = if pivot `goesLeft` branch then below l else fork branch l (below r)
    below (Tip block bits) = leaf block (bits .&. bitsBelow pivot block)
    below Nil = Nil
    above (Bin branch l r) = if pivot `goesLeft` branch then fork branch (above l) r else above r
    above (Tip block bits) = leaf block (bits .&. complement (bitsUpTo pivot block))
    above Nil = Nil

-- | O(W). 'split', and whether the pivot is there.
splitMember :: Key -> IntSet -> (IntSet, Bool, IntSet)
splitMember pivot set = case split pivot set of (below, above) -> (below, member pivot set, above)

-- | O(1). Pieces in ascending order, for working on in parallel.
splitRoot :: IntSet -> [IntSet]
splitRoot (Bin _ l r) = [l, r]
splitRoot Nil = []
splitRoot set = [set]

-- | O(W). The least element, which must exist.
findMin :: IntSet -> Key
findMin = fromMaybe (error "findMin: empty set has no minimal element") . lookupMin

-- | O(W). The greatest element, which must exist.
findMax :: IntSet -> Key
findMax = fromMaybe (error "findMax: empty set has no maximal element") . lookupMax

-- | O(W). All but the least element.
deleteMin :: IntSet -> IntSet
deleteMin = maybe Nil snd . minView

-- | O(W). All but the greatest element.
deleteMax :: IntSet -> IntSet
deleteMax = maybe Nil snd . maxView

-- | O(W). 'minView' of a set that must not be empty.
deleteFindMin :: IntSet -> (Key, IntSet)
deleteFindMin = fromMaybe (error "deleteFindMin: empty set has no minimal element") . minView

-- | O(W). 'maxView' of a set that must not be empty.
deleteFindMax :: IntSet -> (Key, IntSet)
deleteFindMax = fromMaybe (error "deleteFindMax: empty set has no maximal element") . maxView

-- | O(W). The least element and the others.
minView :: IntSet -> Maybe (Key, IntSet)
minView set = (\key -> (key, delete key set)) <$> lookupMin set

-- | O(W). The greatest element and the others.
maxView :: IntSet -> Maybe (Key, IntSet)
maxView set = (\key -> (key, delete key set)) <$> lookupMax set

-- | O(nW). The results of a function.
map :: (Key -> Key) -> IntSet -> IntSet
map f = foldl' (\set key -> insert (f key) set) Nil

-- | 'map', for a function that keeps the order strictly.
mapMonotonic :: (Key -> Key) -> IntSet -> IntSet
mapMonotonic = map

-- | O(n). Folds from the right.
foldr :: (Key -> b -> b) -> b -> IntSet -> b
foldr f = go
  where
    go z (Bin _ l r) = go (go z r) l
    go z (Tip block bitmap) = upwards bitmap
      where
        upwards 0 = z
        upwards bits = (f $! block + countTrailingZeros bits) (upwards (bits .&. (bits - 1)))
    go z Nil = z
{-# INLINE foldr #-}

-- | O(n). Folds from the left.
foldl :: (b -> Key -> b) -> b -> IntSet -> b
foldl f = go
  where
    go z (Bin _ l r) = go (go z l) r
    go z (Tip block bitmap) = downwards bitmap
      where
        downwards 0 = z
        downwards bits = let !key = block + highestBit bits in f (downwards (bits `xor` bitOf key)) key
    go z Nil = z
{-# INLINE foldl #-}

-- | O(n). Folds from the right, evaluating each step.
foldr' :: (Key -> b -> b) -> b -> IntSet -> b
foldr' f z = Foldable.foldl' (flip f) z . toDescList

-- | O(n). Folds from the left, evaluating each step.
foldl' :: (b -> Key -> b) -> b -> IntSet -> b
foldl' f = go
  where
    go !z (Bin _ l r) = go (go z l) r
    go z (Tip block bitmap) = upwards z bitmap
      where
        upwards !total 0 = total
        upwards total bits = upwards (f total $! block + countTrailingZeros bits) (bits .&. (bits - 1))
    go z Nil = z
{-# INLINE foldl' #-}

-- | 'foldr'.
fold :: (Key -> b -> b) -> b -> IntSet -> b
fold = foldr

-- | 'toAscList'.
elems :: IntSet -> [Key]
elems = toAscList
{-# INLINE elems #-}

-- | 'toAscList'.
toList :: IntSet -> [Key]
toList = toAscList
{-# INLINE toList #-}

-- | O(n). The elements in ascending order.
toAscList :: IntSet -> [Key]
toAscList set = build (\cons nil -> foldr cons nil set)
{-# INLINE toAscList #-}

-- | O(n). The elements in descending order.
toDescList :: IntSet -> [Key]
toDescList set = build (\cons nil -> foldl (flip cons) nil set)
{-# INLINE toDescList #-}

-- | The tree as a picture.
showTree :: IntSet -> String
showTree = showTreeWith True False

-- | Takes whether children hang below their parent, and whether to leave lines between nodes.
showTreeWith :: Bool -> Bool -> IntSet -> String
showTreeWith = draw shape
  where
    shape Nil = Leaf "|"
    shape (Tip block bits) = Leaf (" " ++ show block ++ " + " ++ show (toAscList (Tip 0 bits)))
    shape (Bin _ left right) = Fork "*" left right
