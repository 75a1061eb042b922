{-# LANGUAGE TypeFamilies #-}

-- | Maps as Patricia trees: the type, the ways to combine two, and what its instances need.
module Data.IntMap.Internal
  ( IntMap (..), Halves (..), pair, fork, link, leafMaybe, lookup, edit, insert, mergeTrees, union, unions
  , fromList, mapWithKey, traverseWithKey
  , foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey, toAscList
  ) where

import Control.Applicative (liftA2)
import Control.DeepSeq (NFData (..))
import Data.Containers.Branch
import Data.Containers.Listed
import Data.Containers.Strictness
import Data.Data.Listed
import Data.Foldable (Foldable (..))
import Data.Functor.Classes
import Data.Semigroup (stimes, stimesIdempotentMonoid)
import GHC.Exts (build)
import qualified GHC.Exts as Exts (IsList (..))
import Prelude hiding (lookup)

-- | A finite map with 'Int' keys. 'Nil' is never a child.
data IntMap a = Bin !Branch !(IntMap a) !(IntMap a) | Tip !Key a | Nil

-- | Two maps, both built.
data Halves a b = Halves !(IntMap a) !(IntMap b)

-- | As an ordinary pair.
pair :: Halves a b -> (IntMap a, IntMap b)
pair (Halves a b) = (a, b)

instance Eq a => Eq (IntMap a) where
  (==) = liftEq (==)

instance Ord a => Ord (IntMap a) where
  compare = liftCompare compare

instance Eq1 IntMap where
  liftEq equal = go
    where
      go (Bin p l r) (Bin q l' r') = p == q && go l l' && go r r'
      go (Tip j x) (Tip k y) = j == k && equal x y
      go Nil Nil = True
      go _ _ = False

instance Ord1 IntMap where
  liftCompare order a b = liftCompare (liftCompare order) (toAscList a) (toAscList b)

instance Show a => Show (IntMap a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance Read a => Read (IntMap a) where
  readsPrec = readsFromList (fromList Lazy)

instance Show1 IntMap where
  liftShowsPrec one many precedence = showsFromListWith (liftShowList one many) precedence . toAscList

instance Read1 IntMap where
  liftReadsPrec one many = readsFromListWith (liftReadList one many) (fromList Lazy)

instance Semigroup (IntMap a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Monoid (IntMap a) where
  mempty = Nil
  mconcat = unions

instance NFData a => NFData (IntMap a) where
  rnf = foldl' (const rnf) ()

instance Exts.IsList (IntMap a) where
  type Item (IntMap a) = (Key, a)
  fromList = fromList Lazy
  toList = toAscList

instance Data a => Data (IntMap a) where
  gfoldl = foldListed (fromList Lazy) toAscList
  gunfold = unfoldListed (fromList Lazy)
  toConstr = listedConstr
  dataTypeOf = listedType "Data.IntMap.Internal.IntMap" "fromList"

instance Functor IntMap where
  fmap f = mapWithKey Lazy (const f)

instance Foldable IntMap where
  foldMap f = foldMapWithKey (const f)
  foldr f = foldrWithKey (const f)
  {-# INLINE foldr #-}
  foldl f = foldlWithKey (\z _ -> f z)
  foldr' f = foldrWithKey' (const f)
  foldl' f = foldlWithKey' (\z _ -> f z)
  {-# INLINE foldl' #-}
  length = foldl' (\count _ -> count + 1) 0
  null Nil = True
  null _ = False
  sum = foldl' (+) 0
  product = foldl' (*) 1

instance Traversable IntMap where
  traverse f = traverseWithKey Lazy (const f)

-- | Rebuilds a fork whose sides may have become empty.
fork :: Branch -> IntMap a -> IntMap a -> IntMap a
fork _ Nil r = r
fork _ l Nil = l
fork branch l r = Bin branch l r
{-# INLINE fork #-}

-- | Joins two trees that do not overlap, given a key that belongs under each.
link :: Key -> IntMap a -> Key -> IntMap a -> IntMap a
link !keyA !a !keyB !b = orderBranches fork keyA a keyB b

-- | One entry or none.
leafMaybe :: Strictness -> Key -> Maybe a -> IntMap a
leafMaybe strictness k = maybe Nil (\x -> store strictness x (Tip k))
{-# INLINE leafMaybe #-}

-- | O(W). A key's value.
lookup :: Key -> IntMap a -> Maybe a
lookup !key = go
  where
    go (Bin branch l r) = if key `goesLeft` branch then go l else go r
    go (Tip k x) | k == key = Just x
    go _ = Nothing
{-# INLINE lookup #-}

-- | Replaces a key's leaf by the function's result, or adds the given leaf if there is none.
edit :: (() -> IntMap a) -> (a -> IntMap a) -> Key -> IntMap a -> IntMap a
edit ifMissing ifPresent !key = go
  where
    go m@(Bin branch l r)
      | not (branch `covers` key) = link key (ifMissing ()) (lowestKey branch) m
      | key `goesLeft` branch = fork branch (go l) r
      | otherwise = fork branch l (go r)
    go m@(Tip k x)
      | k == key = ifPresent x
      | otherwise = link key (ifMissing ()) k m
    go Nil = ifMissing ()
{-# INLINE edit #-}

-- | Sets a key's value, which is not evaluated.
insert :: Key -> a -> IntMap a -> IntMap a
insert !key value m = case m of
  Bin branch l r
    | not (branch `covers` key) -> link key (Tip key value) (lowestKey branch) m
    | key `goesLeft` branch -> Bin branch (insert key value l) r
    | otherwise -> Bin branch l (insert key value r)
  Tip k _ | k /= key -> link key (Tip key value) k m
  _ -> Tip key value

-- | Makes a leaf or nothing of each key of both maps, and gives the other functions whole subtrees
-- that only one map has.
mergeTrees
  :: (Key -> a -> b -> IntMap c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
mergeTrees both onlyFirst onlySecond = go
  where
    go Nil b = onlySecond b
    go a Nil = onlyFirst a
    go a@(Tip j x) b@(Tip k y)
      | j == k = both j x y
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

-- | O(n + m). The entries of either map. At a key of both, that of the first is kept.
union :: IntMap a -> IntMap a -> IntMap a
union = mergeTrees (\k x _ -> Tip k x) id id

-- | The entries of any of the maps. At each key, the earliest is kept.
unions :: Foldable f => f (IntMap a) -> IntMap a
unions = foldl' union Nil

-- | Of equal keys, the last is kept.
fromList :: Strictness -> [(Key, a)] -> IntMap a
fromList strictness = foldl' (\m (k, x) -> store strictness x (\y -> insert k y m)) Nil
{-# INLINE fromList #-}

-- | Replaces each value.
mapWithKey :: Strictness -> (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey strictness f = go
  where
    go (Bin branch l r) = Bin branch (go l) (go r)
    go (Tip k x) = store strictness (f k x) (Tip k)
    go Nil = Nil
{-# INLINE mapWithKey #-}

-- | Replaces each value by the result of an action, in the order of the keys.
traverseWithKey :: Applicative f => Strictness -> (Key -> a -> f b) -> IntMap a -> f (IntMap b)
traverseWithKey strictness f = go
  where
    go (Bin branch l r) = liftA2 (Bin branch) (go l) (go r)
    go (Tip k x) = (\y -> store strictness y (Tip k)) <$> f k x
    go Nil = pure Nil
{-# INLINE traverseWithKey #-}

-- | O(n). Folds the entries from the right.
foldrWithKey :: (Key -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey f = go
  where
    go z (Bin _ l r) = go (go z r) l
    go z (Tip k x) = f k x z
    go z Nil = z
{-# INLINE foldrWithKey #-}

-- | O(n). Folds the entries from the left.
foldlWithKey :: (b -> Key -> a -> b) -> b -> IntMap a -> b
foldlWithKey f = go
  where
    go z (Bin _ l r) = go (go z l) r
    go z (Tip k x) = f z k x
    go z Nil = z
{-# INLINE foldlWithKey #-}

-- | O(n). Folds the entries from the right, evaluating each step.
foldrWithKey' :: (Key -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey' f = go
  where
    go !z (Bin _ l r) = go (go z r) l
    go z (Tip k x) = f k x z
    go z Nil = z
{-# INLINE foldrWithKey' #-}

-- | O(n). Folds the entries from the left, evaluating each step.
foldlWithKey' :: (b -> Key -> a -> b) -> b -> IntMap a -> b
foldlWithKey' f = go
  where
    go !z (Bin _ l r) = go (go z l) r
    go z (Tip k x) = f z k x
    go z Nil = z
{-# INLINE foldlWithKey' #-}

-- | O(n). Combines a result for each entry.
foldMapWithKey :: Monoid m => (Key -> a -> m) -> IntMap a -> m
foldMapWithKey f = go
  where
    go (Bin _ l r) = go l <> go r
    go (Tip k x) = f k x
    go Nil = mempty
{-# INLINE foldMapWithKey #-}

-- | O(n). The entries in ascending order.
toAscList :: IntMap a -> [(Key, a)]
toAscList m = build (\cons nil -> foldrWithKey (curry cons) nil m)
{-# INLINE toAscList #-}
