{-# LANGUAGE TypeFamilies #-}

-- | Sequences as the 2-3 finger trees of Hinze and Paterson, annotated with sizes.
--
-- Elements are wrapped in leaves, so that one type serves every level and no function needs a
-- dictionary. The nodes of a middle tree are one level deeper than those of the digits around it.
-- Middle trees are lazy, which keeps the amortised bounds when a sequence is used more than once.
module Data.Sequence.Internal
  ( Seq (..), Node (..), View (..), Cut (..), size, pushFront, pushBack, popFront, popBack, append
  , element, cutAt, modifyAt, insertBefore, remove, mapWithIndex, replicateA, reverse, fromList
  ) where

import Control.Applicative (Alternative (..), liftA2, liftA3)
import Control.DeepSeq (NFData (..))
import Control.Monad (MonadPlus)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Containers.Listed
import Data.Data.Listed
import Data.Foldable (Foldable (..))
import Data.Functor.Classes
import Data.Semigroup (stimes, stimesMonoid)
import Data.String (IsString (..))
import qualified GHC.Exts as Exts (IsList (..))
import Prelude hiding (reverse)

-- | A finite sequence, with quick access to both ends.
data Seq a = Nil | Single !(Node a) | Deep !Int !(Digit a) (Seq a) !(Digit a)

data Digit a
  = One !(Node a)
  | Two !(Node a) !(Node a)
  | Three !(Node a) !(Node a) !(Node a)
  | Four !(Node a) !(Node a) !(Node a) !(Node a)

-- | A tree whose leaves all lie at one depth.
data Node a = Leaf a | Node2 !Int !(Node a) !(Node a) | Node3 !Int !(Node a) !(Node a) !(Node a)

-- | The node at one end, and the rest.
data View a = Exhausted | View !(Node a) !(Seq a)

-- | A node, and what lies before and after it.
data Cut a = Cut !(Seq a) !(Node a) !(Seq a)

instance Eq a => Eq (Seq a) where (==) = liftEq (==)
instance Ord a => Ord (Seq a) where compare = liftCompare compare
instance Eq1 Seq where liftEq equal a b = size a == size b && liftEq equal (toList a) (toList b)
instance Ord1 Seq where liftCompare order a b = liftCompare order (toList a) (toList b)
instance Show a => Show (Seq a) where showsPrec precedence = showsFromList precedence . toList
instance Read a => Read (Seq a) where readsPrec = readsFromList fromList
instance Show1 Seq where liftShowsPrec _ many precedence = showsFromListWith many precedence . toList
instance Read1 Seq where liftReadsPrec _ many = readsFromListWith many fromList
instance MonadFix Seq where mfix f = fromList (mfix (toList . f))
instance MonadZip Seq where mzipWith f a b = fromList (zipWith f (toList a) (toList b))
instance NFData a => NFData (Seq a) where rnf = foldl' (const rnf) ()
instance Semigroup (Seq a) where { (<>) = append; stimes = stimesMonoid }
instance Monoid (Seq a) where mempty = Nil
instance Functor Seq where fmap f = mapWithIndex (const f)
instance Traversable Seq where traverse f = fmap fromList . traverse f . toList
instance Monad Seq where xs >>= f = foldl' (\done x -> append done (f x)) Nil xs
instance MonadFail Seq where fail _ = Nil
instance MonadPlus Seq
instance a ~ Char => IsString (Seq a) where fromString = fromList

instance Exts.IsList (Seq a) where
  type Item (Seq a) = a
  fromList = fromList
  toList = toList

instance Data a => Data (Seq a) where
  gfoldl = foldListed fromList toList
  gunfold = unfoldListed fromList
  toConstr = listedConstr
  dataTypeOf = listedType "Data.Sequence.Seq" "fromList"

instance Applicative Seq where
  pure = Single . Leaf
  fs <*> xs = fs >>= (<$> xs)

instance Alternative Seq where
  empty = Nil
  (<|>) = append

instance Foldable Seq where
  foldr f = flip tree
    where
      tree Nil z = z
      tree (Single x) z = node x z
      tree (Deep _ front middle back) z = foldDigit node front (tree middle (foldDigit node back z))
      node (Leaf a) z = f a z
      node (Node2 _ a b) z = node a (node b z)
      node (Node3 _ a b c) z = node a (node b (node c z))
  {-# INLINE foldr #-}
  foldl f = tree
    where
      tree z Nil = z
      tree z (Single x) = node z x
      tree z (Deep _ front middle back) = foldl node (tree (foldl node z (nodesOf front)) middle) (nodesOf back)
      node z (Leaf a) = f z a
      node z (Node2 _ a b) = node (node z a) b
      node z (Node3 _ a b c) = node (node (node z a) b) c
  foldl' f = tree
    where
      tree !z Nil = z
      tree z (Single x) = node z x
      tree z (Deep _ front middle back) = foldl' node (tree (foldl' node z (nodesOf front)) middle) (nodesOf back)
      node !z (Leaf a) = f z a
      node z (Node2 _ a b) = node (node z a) b
      node z (Node3 _ a b c) = node (node (node z a) b) c
  {-# INLINE foldl' #-}
  length = size
  null xs = size xs == 0
  sum = foldl' (+) 0
  product = foldl' (*) 1

-- | The number of elements.
size :: Seq a -> Int
size Nil = 0
size (Single x) = nodeSize x
size (Deep count _ _ _) = count

nodeSize :: Node a -> Int
nodeSize (Leaf _) = 1
nodeSize (Node2 count _ _) = count
nodeSize (Node3 count _ _ _) = count
{-# INLINE nodeSize #-}

digitSize :: Digit a -> Int
digitSize digit = foldDigit ((+) . nodeSize) digit 0

foldDigit :: (Node a -> b -> b) -> Digit a -> b -> b
foldDigit f (One a) z = f a z
foldDigit f (Two a b) z = f a (f b z)
foldDigit f (Three a b c) z = f a (f b (f c z))
foldDigit f (Four a b c d) z = f a (f b (f c (f d z)))
{-# INLINE foldDigit #-}

nodesOf :: Digit a -> [Node a]
nodesOf digit = foldDigit (:) digit []

node2 :: Node a -> Node a -> Node a
node2 a b = Node2 (nodeSize a + nodeSize b) a b

node3 :: Node a -> Node a -> Node a -> Node a
node3 a b c = Node3 (nodeSize a + nodeSize b + nodeSize c) a b c

deep :: Digit a -> Seq a -> Digit a -> Seq a
deep front middle back = Deep (digitSize front + size middle + digitSize back) front middle back

-- | The nodes one level down.
children :: Node a -> Digit a
children (Node2 _ a b) = Two a b
children (Node3 _ a b c) = Three a b c
children leaf = One leaf

fromDigit :: Digit a -> Seq a
fromDigit (One a) = Single a
fromDigit (Two a b) = deep (One a) Nil (One b)
fromDigit (Three a b c) = deep (Two a b) Nil (One c)
fromDigit (Four a b c d) = deep (Two a b) Nil (Two c d)

-- | Adds a node in front.
pushFront :: Node a -> Seq a -> Seq a
pushFront x Nil = Single x
pushFront x (Single a) = deep (One x) Nil (One a)
pushFront x (Deep count front middle back) = case front of
  One a -> Deep total (Two x a) middle back
  Two a b -> Deep total (Three x a b) middle back
  Three a b c -> Deep total (Four x a b c) middle back
  Four a b c d -> middle `seq` Deep total (Two x a) (pushFront (node3 b c d) middle) back
  where
    total = count + nodeSize x

-- | Adds a node at the back.
pushBack :: Seq a -> Node a -> Seq a
pushBack Nil x = Single x
pushBack (Single a) x = deep (One a) Nil (One x)
pushBack (Deep count front middle back) x = case back of
  One a -> Deep total front middle (Two a x)
  Two a b -> Deep total front middle (Three a b x)
  Three a b c -> Deep total front middle (Four a b c x)
  Four a b c d -> middle `seq` Deep total front (pushBack middle (node3 a b c)) (Two d x)
  where
    total = count + nodeSize x

-- | Takes the first node off.
popFront :: Seq a -> View a
popFront Nil = Exhausted
popFront (Single x) = View x Nil
popFront (Deep count front middle back) = case front of
  One x -> View x (refillFront (count - nodeSize x) middle back)
  Two x a -> leaving x (One a)
  Three x a b -> leaving x (Two a b)
  Four x a b c -> leaving x (Three a b c)
  where
    leaving x rest = View x (Deep (count - nodeSize x) rest middle back)

-- | Takes the last node off.
popBack :: Seq a -> View a
popBack Nil = Exhausted
popBack (Single x) = View x Nil
popBack (Deep count front middle back) = case back of
  One x -> View x (refillBack (count - nodeSize x) front middle)
  Two a x -> leaving x (One a)
  Three a b x -> leaving x (Two a b)
  Four a b c x -> leaving x (Three a b c)
  where
    leaving x rest = View x (Deep (count - nodeSize x) front middle rest)

-- | Builds a tree of a known size whose front digit has run out.
refillFront :: Int -> Seq a -> Digit a -> Seq a
refillFront count middle back = case popFront middle of
  Exhausted -> fromDigit back
  View x rest -> Deep count (children x) rest back

-- | Builds a tree of a known size whose back digit has run out.
refillBack :: Int -> Digit a -> Seq a -> Seq a
refillBack count front middle = case popBack middle of
  Exhausted -> fromDigit front
  View x rest -> Deep count front rest (children x)

-- | Joins two sequences, in time logarithmic in the shorter.
append :: Seq a -> Seq a -> Seq a
append first = around first []
  where
    around Nil between b = foldr pushFront b between
    around a between Nil = foldl' pushBack a between
    around (Single x) between b = pushFront x (around Nil between b)
    around a between (Single x) = pushBack (around a between Nil) x
    around (Deep _ front a inner) between (Deep _ inner' b back) =
      deep front (around a (regroup (foldDigit (:) inner (between ++ nodesOf inner'))) b) back
    regroup [a, b] = [node2 a b]
    regroup [a, b, c, d] = [node2 a b, node2 c d]
    regroup (a : b : c : rest) = node3 a b c : regroup rest
    regroup rest = rest

-- | Gives the element at an index, which must be in range, to a function, without evaluating it.
element :: Int -> Seq a -> (a -> b) -> b
element index whole found = tree index whole
  where
    tree !_ Nil = errorWithoutStackTrace "Data.Sequence: index out of bounds"
    tree i (Single x) = node i x
    tree i (Deep count front middle back)
      | i < before = digit i front
      | i >= after = digit (i - after) back
      | otherwise = tree (i - before) middle
      where
        before = digitSize front
        after = count - digitSize back
    digit !i (One a) = node i a
    digit i (Two a b) = two i a b
    digit i (Three a b c) = three i a b c
    digit i (Four a b c d) = if i < nodeSize a then node i a else three (i - nodeSize a) b c d
    node !_ (Leaf a) = found a
    node i (Node2 _ a b) = two i a b
    node i (Node3 _ a b c) = three i a b c
    two i a b = if i < nodeSize a then node i a else node (i - nodeSize a) b
    three i a b c = if i < nodeSize a then node i a else two (i - nodeSize a) b c
{-# INLINE element #-}

-- | Replaces the element at an index, which must be in range, by a leaf that a function makes of it.
modifyAt :: (a -> Node a) -> Int -> Seq a -> Seq a
modifyAt f = tree
  where
    tree !_ Nil = Nil
    tree i (Single x) = Single (node i x)
    tree i (Deep count front middle back)
      | i < before = Deep count (digit i front) middle back
      | i >= after = Deep count front middle (digit (i - after) back)
      | !changed <- tree (i - before) middle = Deep count front changed back
      where
        before = digitSize front
        after = count - digitSize back
    digit i = mapDigit (\start x -> within (i - start) x) 0
    within i x = if i >= 0 && i < nodeSize x then node i x else x
    node !_ (Leaf a) = f a
    node i (Node2 count a b) = Node2 count (within i a) (within (i - nodeSize a) b)
    node i (Node3 count a b c) =
      Node3 count (within i a) (within (i - nodeSize a) b) (within (i - count + nodeSize c) c)

-- | Adds a leaf before the element at an index, which must be in range.
insertBefore :: Node a -> Int -> Seq a -> Seq a
insertBefore new = tree
  where
    tree !i whole = case whole of
      Deep count front middle back
        | i >= count - digitSize back, View x rest <- popBack whole ->
            if i >= size rest then pushDigit rest (node (i - size rest) x) else pushBack (tree i rest) x
        | i >= digitSize front, !changed <- tree (i - digitSize front) middle -> Deep (count + 1) front changed back
      _ -> case popFront whole of
        View x rest -> if i < nodeSize x then foldDigit pushFront (node i x) rest else pushFront x (tree (i - nodeSize x) rest)
        Exhausted -> Single new
    -- Gives one node, or two if it had to split.
    node !_ old@Leaf {} = Two new old
    node i (Node2 _ a b)
      | i < nodeSize a = grown (node i a) (\p -> One (node2 p b)) (\p q -> One (node3 p q b))
      | otherwise = grown (node (i - nodeSize a) b) (One . node2 a) (\p q -> One (node3 a p q))
    node i (Node3 count a b c)
      | i < nodeSize a = grown (node i a) (\p -> One (node3 p b c)) (\p q -> Two (node2 p q) (node2 b c))
      | i < count - nodeSize c = grown (node (i - nodeSize a) b) (\p -> One (node3 a p c)) (\p q -> Two (node2 a p) (node2 q c))
      | otherwise = grown (node (i - count + nodeSize c) c) (One . node3 a b) (\p q -> Two (node2 a b) (node2 p q))

-- | Tells apart the one or two nodes that take the place of some that changed.
grown :: Digit a -> (Node a -> b) -> (Node a -> Node a -> b) -> b
grown (One p) one _ = one p
grown (Two p q) _ two = two p q
grown _ _ _ = errorWithoutStackTrace "Data.Sequence: a node split in three"
{-# INLINE grown #-}

pushDigit :: Seq a -> Digit a -> Seq a
pushDigit start = foldl' pushBack start . nodesOf

-- | A node that has lost a leaf: as deep as before, one level less deep, or nothing if it was that leaf.
data Shrunk a = Whole !(Node a) | Shallow !(Node a) | Gone

-- | Removes the element at an index, which must be in range.
remove :: Int -> Seq a -> Seq a
remove !i whole@(Deep count front middle back)
  | i < before, View x rest <- popFront whole = case popFront rest of
      View next others | i < nodeSize x -> foldDigit pushFront (mendFront (shrink i x) next) others
      _ -> pushFront x (remove (i - nodeSize x) rest)
  | i >= count - digitSize back, View x rest <- popBack whole = case popBack rest of
      View previous others | i >= size rest -> pushDigit others (mendBack previous (shrink (i - size rest) x))
      _ -> pushBack (remove i rest) x
  | Single x <- middle = case shrink (i - before) x of
      Whole smaller -> Deep (count - 1) front (Single smaller) back
      Shallow only -> foldDigit pushFront front (pushFront only (fromDigit back))
      Gone -> deep front Nil back
  | !changed <- remove (i - before) middle = Deep (count - 1) front changed back
  where
    before = digitSize front
remove _ _ = Nil

shrink :: Int -> Node a -> Shrunk a
shrink !_ Leaf {} = Gone
shrink i (Node2 _ a b) =
  grown (if i < nodeSize a then mendFront (shrink i a) b else mendBack a (shrink (i - nodeSize a) b)) Shallow (\p q -> Whole (node2 p q))
shrink i (Node3 count a b c)
  | i < nodeSize a = Whole (grown (mendFront (shrink i a) b) (`node2` c) (\p q -> node3 p q c))
  | i < count - nodeSize c = Whole (grown (mendFront (shrink (i - nodeSize a) b) c) (node2 a) (node3 a))
  | otherwise = Whole (grown (mendBack b (shrink (i - count + nodeSize c) c)) (node2 a) (node3 a))

-- | Makes one or two nodes of full depth of a shrunk one and its neighbour.
mendFront :: Shrunk a -> Node a -> Digit a
mendFront (Whole x) next = Two x next
mendFront (Shallow x) (Node2 _ a b) = One (node3 x a b)
mendFront (Shallow x) (Node3 _ a b c) = Two (node2 x a) (node2 b c)
mendFront _ next = One next

mendBack :: Node a -> Shrunk a -> Digit a
mendBack previous (Whole x) = Two previous x
mendBack (Node2 _ a b) (Shallow x) = One (node3 a b x)
mendBack (Node3 _ a b c) (Shallow x) = Two (node2 a b) (node2 c x)
mendBack previous _ = One previous

-- | Maps over the nodes of a digit, given the index at which each starts.
mapDigit :: (Int -> Node a -> Node b) -> Int -> Digit a -> Digit b
mapDigit f i (One a) = One (f i a)
mapDigit f i (Two a b) = Two (f i a) (f (i + nodeSize a) b)
mapDigit f i (Three a b c) = let j = i + nodeSize a in Three (f i a) (f j b) (f (j + nodeSize b) c)
mapDigit f i (Four a b c d) = Four (f i a) (f j b) (f k c) (f (k + nodeSize c) d)
  where
    j = i + nodeSize a
    k = j + nodeSize b
{-# INLINE mapDigit #-}

-- | Cuts at the node that holds an index, which must be in range.
cutAt :: Int -> Seq a -> Cut a
cutAt !_ Nil = errorWithoutStackTrace "Data.Sequence: index out of bounds"
cutAt _ (Single x) = Cut Nil x Nil
cutAt i (Deep count front middle back)
  | i < before = cutDigit i front $ \l x r -> Cut (maybe Nil fromDigit l) x (withFront r middle)
  | i >= after = cutDigit (i - after) back $ \l x r -> Cut (withBack middle l) x (maybe Nil fromDigit r)
  | Cut lower inner upper <- cutAt (i - before) middle =
      cutDigit (i - before - size lower) (children inner) $ \l x r -> Cut (withBack lower l) x (withFront r upper)
  where
    before = digitSize front
    after = count - digitSize back
    withFront digit rest = maybe (refillFront (size rest + digitSize back)) deep digit rest back
    withBack rest = maybe (refillBack (before + size rest) front rest) (deep front rest)

cutDigit :: Int -> Digit a -> (Maybe (Digit a) -> Node a -> Maybe (Digit a) -> b) -> b
cutDigit i digit cut = case digit of
  One a -> cut Nothing a Nothing
  Two a b
    | i < nodeSize a -> cut Nothing a (Just (One b))
    | otherwise -> cut (Just (One a)) b Nothing
  Three a b c
    | i < nodeSize a -> cut Nothing a (Just (Two b c))
    | i < nodeSize a + nodeSize b -> cut (Just (One a)) b (Just (One c))
    | otherwise -> cut (Just (Two a b)) c Nothing
  Four a b c d
    | i < nodeSize a -> cut Nothing a (Just (Three b c d))
    | i < nodeSize a + nodeSize b -> cut (Just (One a)) b (Just (Two c d))
    | i < nodeSize a + nodeSize b + nodeSize c -> cut (Just (Two a b)) c (Just (One d))
    | otherwise -> cut (Just (Three a b c)) d Nothing

-- | O(n). Maps with each element's index.
mapWithIndex :: (Int -> a -> b) -> Seq a -> Seq b
mapWithIndex f = tree 0
  where
    tree !_ Nil = Nil
    tree i (Single x) = Single (node i x)
    tree i (Deep count front middle back) =
      Deep count (mapDigit node i front) (tree (i + digitSize front) middle) (mapDigit node after back)
      where
        after = i + count - digitSize back
    node !i (Leaf a) = Leaf (f i a)
    node i (Node2 count a b) = Node2 count (node i a) (node (i + nodeSize a) b)
    node i (Node3 count a b c) = Node3 count (node i a) (node (i + nodeSize a) b) (node (i + count - nodeSize c) c)

-- | The results of running an action that many times, with O(log n) uses of '<*>'.
replicateA :: Applicative f => Int -> f a -> f (Seq a)
replicateA count action
  | count < 0 = error "replicateA takes a nonnegative integer argument"
  | otherwise = level count (Leaf <$> action)
  where
    level :: Applicative f => Int -> f (Node a) -> f (Seq a)
    level 0 _ = pure Nil
    level 1 node = Single <$> node
    level n node = liftA3 deep front (level inner (liftA3 node3 node node node)) (One <$> node)
      where
        (inner, spare) = (n - 2) `quotRem` 3
        front = case spare of
          0 -> One <$> node
          1 -> liftA2 Two node node
          _ -> liftA3 Three node node node

-- | O(n). The elements, last first.
reverse :: Seq a -> Seq a
reverse Nil = Nil
reverse (Single x) = Single (reverseNode x)
reverse (Deep count front middle back) = Deep count (digit back) (reverse middle) (digit front)
  where
    digit (One a) = One (reverseNode a)
    digit (Two a b) = Two (reverseNode b) (reverseNode a)
    digit (Three a b c) = Three (reverseNode c) (reverseNode b) (reverseNode a)
    digit (Four a b c d) = Four (reverseNode d) (reverseNode c) (reverseNode b) (reverseNode a)

reverseNode :: Node a -> Node a
reverseNode (Node2 count a b) = Node2 count (reverseNode b) (reverseNode a)
reverseNode (Node3 count a b c) = Node3 count (reverseNode c) (reverseNode b) (reverseNode a)
reverseNode leaf = leaf

-- | O(n). The elements of a finite list.
fromList :: [a] -> Seq a
fromList = foldl' (\done x -> pushBack done (Leaf x)) Nil
{-# INLINE fromList #-}
