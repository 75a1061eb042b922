{-# LANGUAGE TypeFamilies #-}

-- | Maps as weight-balanced trees: the type, its balancing, and what its instances need.
-- The trees have the shapes of those in "Data.Set.Internal".
module Data.Map.Internal
  ( Map (..), Split (..), Halves (..), pair, size, leaf, node, balance, balanceLeft, balanceRight
  , link, linkMaybe, append, glue, splitAround
  , insert, union, unions, fromList, fromDistinctAscList, mapWithKey, traverseWithKey
  , foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey, toAscList
  , lookupMin, lookupMax, deleteMin, deleteMax
  ) where

import Control.Applicative (liftA2)
import Control.DeepSeq (NFData (..))
import Data.Bifoldable (Bifoldable (..))
import Data.Containers.Listed
import Data.Containers.Strictness
import Data.Data.Listed
import Data.Foldable (Foldable (..))
import Data.Functor.Classes
import Data.Semigroup (stimes, stimesIdempotentMonoid)
import Data.Set.Internal (outweighs)
import GHC.Exts (build)
import qualified GHC.Exts as Exts (IsList (..))

-- | A finite map, ordered by its keys.
data Map k a = Bin !Int !k a !(Map k a) !(Map k a) | Tip

-- | What lies below a key, at it, and above it.
data Split k a = Split !(Map k a) !(Maybe a) !(Map k a)

-- | Two maps, both built.
data Halves k a b = Halves !(Map k a) !(Map k b)

-- | As an ordinary pair.
pair :: Halves k a b -> (Map k a, Map k b)
pair (Halves a b) = (a, b)

instance (Eq k, Eq a) => Eq (Map k a) where
  (==) = liftEq (==)

instance (Ord k, Ord a) => Ord (Map k a) where
  compare = liftCompare compare

instance Eq k => Eq1 (Map k) where
  liftEq equal a b = size a == size b && liftEq (liftEq equal) (toAscList a) (toAscList b)

instance Ord k => Ord1 (Map k) where
  liftCompare order a b = liftCompare (liftCompare order) (toAscList a) (toAscList b)

instance (Show k, Show a) => Show (Map k a) where
  showsPrec precedence = showsFromList precedence . toAscList

instance (Ord k, Read k, Read a) => Read (Map k a) where
  readsPrec = readsFromList (fromList Lazy)

instance Eq2 Map where
  liftEq2 keys values a b = size a == size b && liftEq (liftEq2 keys values) (toAscList a) (toAscList b)

instance Ord2 Map where
  liftCompare2 keys values a b = liftCompare (liftCompare2 keys values) (toAscList a) (toAscList b)

instance Show2 Map where
  liftShowsPrec2 key keys value values precedence =
    showsFromListWith (liftShowList2 key keys value values) precedence . toAscList

instance Show k => Show1 (Map k) where
  liftShowsPrec = liftShowsPrec2 showsPrec showList

instance (Ord k, Read k) => Read1 (Map k) where
  liftReadsPrec one many = readsFromListWith (liftReadList one many) (fromList Lazy)

instance Ord k => Semigroup (Map k a) where
  (<>) = union
  stimes = stimesIdempotentMonoid

instance Ord k => Monoid (Map k a) where
  mempty = Tip
  mconcat = unions

instance (NFData k, NFData a) => NFData (Map k a) where
  rnf = foldlWithKey' (\_ k x -> rnf k `seq` rnf x) ()

instance Ord k => Exts.IsList (Map k a) where
  type Item (Map k a) = (k, a)
  fromList = fromList Lazy
  toList = toAscList

instance (Data k, Data a, Ord k) => Data (Map k a) where
  gfoldl = foldListed (fromList Lazy) toAscList
  gunfold = unfoldListed (fromList Lazy)
  toConstr = listedConstr
  dataTypeOf = listedType "Data.Map.Internal.Map" "fromList"

instance Functor (Map k) where
  fmap f = mapWithKey Lazy (const f)

instance Foldable (Map k) where
  foldMap f = foldMapWithKey (const f)
  foldr f = foldrWithKey (const f)
  {-# INLINE foldr #-}
  foldl f = foldlWithKey (\z _ -> f z)
  foldr' f = foldrWithKey' (const f)
  foldl' f = foldlWithKey' (\z _ -> f z)
  {-# INLINE foldl' #-}
  length = size
  null m = size m == 0
  sum = foldl' (+) 0
  product = foldl' (*) 1

instance Traversable (Map k) where
  traverse f = traverseWithKey Lazy (const f)

instance Bifoldable Map where
  bifoldr onKey onValue = foldrWithKey (\k x -> onKey k . onValue x)

-- | O(1). The number of keys.
size :: Map k a -> Int
size Tip = 0
size (Bin count _ _ _ _) = count
{-# INLINE size #-}

-- | One entry.
leaf :: k -> a -> Map k a
leaf k x = Bin 1 k x Tip Tip
{-# INLINE leaf #-}

-- | Joins two trees that are in balance.
node :: k -> a -> Map k a -> Map k a -> Map k a
node k x l r = Bin (size l + size r + 1) k x l r
{-# INLINE node #-}

-- | Joins two trees after either has changed by a step.
balance :: k -> a -> Map k a -> Map k a -> Map k a
balance k x l r
  | size l `outweighs` size r = rotateRight k x l r
  | otherwise = balanceRight k x l r

-- | Joins two trees after the left has grown, or the right has shrunk, by a step.
balanceLeft :: k -> a -> Map k a -> Map k a -> Map k a
balanceLeft k x l r
  | size l `outweighs` size r = rotateRight k x l r
  | otherwise = node k x l r
{-# INLINE balanceLeft #-}

-- | Joins two trees after the right has grown, or the left has shrunk, by a step.
balanceRight :: k -> a -> Map k a -> Map k a -> Map k a
balanceRight k x l r
  | size r `outweighs` size l = rotateLeft k x l r
  | otherwise = node k x l r
{-# INLINE balanceRight #-}

rotateRight :: k -> a -> Map k a -> Map k a -> Map k a
rotateRight k x (Bin _ ky y outer inner) r = case inner of
  Bin count kz z a b | count >= 2 * size outer -> node kz z (node ky y outer a) (node k x b r)
  _ -> node ky y outer (node k x inner r)
rotateRight k x Tip r = node k x Tip r

rotateLeft :: k -> a -> Map k a -> Map k a -> Map k a
rotateLeft k x l (Bin _ ky y inner outer) = case inner of
  Bin count kz z a b | count >= 2 * size outer -> node kz z (node k x l a) (node ky y b outer)
  _ -> node ky y (node k x l inner) outer
rotateLeft k x l Tip = node k x l Tip

-- | Joins trees of any sizes around an entry that lies between them.
link :: k -> a -> Map k a -> Map k a -> Map k a
link k x l (Bin count ky y inner outer) | 3 * size l < count = balanceLeft ky y (link k x l inner) outer
link k x (Bin count ky y outer inner) r | 3 * size r < count = balanceRight ky y outer (link k x inner r)
link k x l r = node k x l r

-- | 'link', or 'append' if there is no value.
linkMaybe :: Strictness -> k -> Maybe a -> Map k a -> Map k a -> Map k a
linkMaybe strictness k value !l !r = maybe (append l r) (\x -> store strictness x (\y -> link k y l r)) value
{-# INLINE linkMaybe #-}

-- | Joins trees of any sizes, the first of which lies before the second.
append :: Map k a -> Map k a -> Map k a
append Tip r = r
append l Tip = l
append l (Bin count k x inner outer) | 3 * size l < count = balanceLeft k x (append l inner) outer
append (Bin count k x outer inner) r | 3 * size r < count = balanceRight k x outer (append inner r)
append l r = glue l r

-- | 'append', for trees that are in balance.
glue :: Map k a -> Map k a -> Map k a
glue l r
  | size l > size r = maybe r (\(k, x) -> balanceRight k x (deleteMax l) r) (lookupMax l)
  | otherwise = maybe l (\(k, x) -> balanceLeft k x l (deleteMin r)) (lookupMin r)

-- | O(log n). The entry with the least key.
lookupMin :: Map k a -> Maybe (k, a)
lookupMin Tip = Nothing
lookupMin (Bin _ k x Tip _) = Just (k, x)
lookupMin (Bin _ _ _ l _) = lookupMin l

-- | O(log n). The entry with the greatest key.
lookupMax :: Map k a -> Maybe (k, a)
lookupMax Tip = Nothing
lookupMax (Bin _ k x _ Tip) = Just (k, x)
lookupMax (Bin _ _ _ _ r) = lookupMax r

-- | O(log n). All but the least key.
deleteMin :: Map k a -> Map k a
deleteMin Tip = Tip
deleteMin (Bin _ _ _ Tip r) = r
deleteMin (Bin _ k x l r) = balanceRight k x (deleteMin l) r

-- | O(log n). All but the greatest key.
deleteMax :: Map k a -> Map k a
deleteMax Tip = Tip
deleteMax (Bin _ _ _ l Tip) = l
deleteMax (Bin _ k x l r) = balanceLeft k x l (deleteMax r)

-- | Cuts a map at a key.
splitAround :: Ord k => k -> Map k a -> Split k a
splitAround !_ Tip = Split Tip Nothing Tip
splitAround pivot (Bin _ k x l r) = case compare pivot k of
  LT | Split below found above <- splitAround pivot l -> Split below found (link k x above r)
  GT | Split below found above <- splitAround pivot r -> Split (link k x l below) found above
  EQ -> Split l (Just x) r

-- | Sets a key and its value, which is not evaluated.
insert :: Ord k => k -> a -> Map k a -> Map k a
insert !key value Tip = leaf key value
insert key value (Bin count k x l r) = case compare key k of
  LT -> balanceLeft k x (insert key value l) r
  GT -> balanceRight k x l (insert key value r)
  EQ -> Bin count key value l r

-- | O(m log (n/m + 1)). The entries of either map. At a key of both, that of the first is kept.
union :: Ord k => Map k a -> Map k a -> Map k a
union a Tip = a
union Tip b = b
union (Bin 1 k x _ _) b = insert k x b
union a@(Bin count k x l r) b
  | size l' + size r' + 1 == count = a
  | otherwise = link k x l' r'
  where
    !(Split below _ above) = splitAround k b
    !l' = l `union` below
    !r' = r `union` above

-- | The entries of any of the maps. At each key, the earliest is kept.
unions :: (Foldable f, Ord k) => f (Map k a) -> Map k a
unions = foldl' union Tip

-- | Takes linear time for as long as the keys ascend.
fromList :: Ord k => Strictness -> [(k, a)] -> Map k a
fromList strictness = ascending NoSpine
  where
    ascending !spine ((k, x) : rest@((next, _) : _))
      | k < next = ascending (store strictness x (extend spine k)) rest
    ascending spine rest = foldl' (\m (k, x) -> store strictness x (\y -> insert k y m)) (finish spine) rest
{-# INLINE fromList #-}

-- | Takes linear time.
fromDistinctAscList :: Strictness -> [(k, a)] -> Map k a
fromDistinctAscList strictness = finish . foldl' (\spine (k, x) -> store strictness x (extend spine k)) NoSpine
{-# INLINE fromDistinctAscList #-}

-- | The right edge of a tree under construction, from the bottom: perfect trees of growing sizes,
-- each with the entry that follows it.
data Spine k a = Spine !(Map k a) !k a !(Spine k a) | NoSpine

extend :: Spine k a -> k -> a -> Spine k a
extend spine key value = go Tip spine
  where
    go r (Spine l k x above) | size l == size r = go (node k x l r) above
    go tree above = Spine tree key value above

finish :: Spine k a -> Map k a
finish = go Tip
  where
    go !r (Spine l k x above) = go (link k x l r) above
    go tree NoSpine = tree

-- | Replaces each value.
mapWithKey :: Strictness -> (k -> a -> b) -> Map k a -> Map k b
mapWithKey strictness f = go
  where
    go Tip = Tip
    go (Bin count k x l r) = store strictness (f k x) (\y -> Bin count k y (go l) (go r))
{-# INLINE mapWithKey #-}

-- | Replaces each value by the result of an action, in the order of the keys.
traverseWithKey :: Applicative f => Strictness -> (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey strictness f = go
  where
    go Tip = pure Tip
    go (Bin 1 k x _ _) = (\y -> store strictness y (leaf k)) <$> f k x
    go (Bin count k x l r) = liftA2 (\l' y r' -> store strictness y (\z -> Bin count k z l' r')) (go l) (f k x) <*> go r
{-# INLINE traverseWithKey #-}

-- | O(n). Folds the entries from the right.
foldrWithKey :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey f = go
  where
    go z Tip = z
    go z (Bin _ k x l r) = go (f k x (go z r)) l
{-# INLINE foldrWithKey #-}

-- | O(n). Folds the entries from the left.
foldlWithKey :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey f = go
  where
    go z Tip = z
    go z (Bin _ k x l r) = go (f (go z l) k x) r
{-# INLINE foldlWithKey #-}

-- | O(n). Folds the entries from the right, evaluating each step.
foldrWithKey' :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey' f = go
  where
    go !z Tip = z
    go z (Bin _ k x l r) = go (f k x $! go z r) l
{-# INLINE foldrWithKey' #-}

-- | O(n). Folds the entries from the left, evaluating each step.
foldlWithKey' :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey' f = go
  where
    go !z Tip = z
    go z (Bin _ k x l r) = let !left = go z l in go (f left k x) r
{-# INLINE foldlWithKey' #-}

-- | O(n). Combines a result for each entry.
foldMapWithKey :: Monoid m => (k -> a -> m) -> Map k a -> m
foldMapWithKey f = go
  where
    go Tip = mempty
    go (Bin 1 k x _ _) = f k x
    go (Bin _ k x l r) = go l <> (f k x <> go r)
{-# INLINE foldMapWithKey #-}

-- | O(n). The entries in ascending order.
toAscList :: Map k a -> [(k, a)]
toAscList m = build (\cons nil -> foldrWithKey (curry cons) nil m)
{-# INLINE toAscList #-}
