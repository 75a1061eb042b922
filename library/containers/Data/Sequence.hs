{-# LANGUAGE PatternSynonyms #-}
{-# LANGUAGE ViewPatterns #-}

-- | Finite sequences, with constant-time access to both ends. Import this module qualified.
module Data.Sequence
  ( Seq (Empty, (:<|), (:|>)), ViewL (..), viewl, ViewR (..), viewr, null, length
    -- * Building
  , empty, singleton, (<|), (|>), (><), fromList, fromFunction, fromArray
  , replicate, replicateA, replicateM, cycleTaking, iterateN, unfoldr, unfoldl
    -- * By position
  , lookup, (!?), index, adjust, adjust', update, take, drop, splitAt, insertAt, deleteAt, tails, inits, chunksOf
    -- * Searching
  , takeWhileL, takeWhileR, dropWhileL, dropWhileR, spanl, spanr, breakl, breakr, partition, filter
  , elemIndexL, elemIndicesL, elemIndexR, elemIndicesR, findIndexL, findIndicesL, findIndexR, findIndicesR
    -- * Transforming
  , scanl, scanl1, scanr, scanr1, sort, sortBy, sortOn, unstableSort, unstableSortBy, unstableSortOn
  , foldMapWithIndex, foldlWithIndex, foldrWithIndex, mapWithIndex, traverseWithIndex, reverse, intersperse
  , zip, zipWith, zip3, zipWith3, zip4, zipWith4, unzip, unzipWith
  ) where

import Data.Array (Array, elems)
import Data.Data (Data)
import Data.Foldable (foldl', toList)
import qualified Data.Foldable as Foldable
import Data.Functor.Identity (Identity (..))
import qualified Data.List as List
import Data.Maybe (listToMaybe)
import Data.Sequence.Internal
import GHC.Generics (Generic, Generic1)
import Prelude hiding
  ( drop, filter, length, lookup, null, replicate, reverse, scanl, scanl1, scanr, scanr1, splitAt, take, unzip
  , zip, zip3, zipWith, zipWith3 )

infixr 5 <|, ><, :<, :<|
infixl 5 |>, :>, :|>

{-# COMPLETE Empty, (:<|) #-}
{-# COMPLETE Empty, (:|>) #-}

-- | No elements.
pattern Empty :: Seq a
pattern Empty = Nil

-- | The first element and the rest.
pattern (:<|) :: a -> Seq a -> Seq a
pattern x :<| rest <- (viewl -> x :< rest)
  where
    x :<| rest = x <| rest

-- | All but the last element, and that.
pattern (:|>) :: Seq a -> a -> Seq a
pattern rest :|> x <- (viewr -> rest :> x)
  where
    rest :|> x = rest |> x

-- | A sequence seen from the front.
data ViewL a = EmptyL | a :< Seq a
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

-- | A sequence seen from the back.
data ViewR a = EmptyR | Seq a :> a
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

-- | O(1). The first element and the rest.
viewl :: Seq a -> ViewL a
viewl xs = case popFront xs of
  View (Leaf x) rest -> x :< rest
  _ -> EmptyL
{-# INLINE viewl #-}

-- | O(1). All but the last element, and that.
viewr :: Seq a -> ViewR a
viewr xs = case popBack xs of
  View (Leaf x) rest -> rest :> x
  _ -> EmptyR
{-# INLINE viewr #-}

-- | O(1). Whether there are no elements.
null :: Seq a -> Bool
null = Foldable.null

-- | O(1). The number of elements.
length :: Seq a -> Int
length = size

-- | O(1). No elements.
empty :: Seq a
empty = Nil

-- | O(1). One element.
singleton :: a -> Seq a
singleton = pure

-- | O(1). Adds an element in front.
(<|) :: a -> Seq a -> Seq a
x <| xs = pushFront (Leaf x) xs

-- | O(1). Adds an element at the back.
(|>) :: Seq a -> a -> Seq a
xs |> x = pushBack xs (Leaf x)

-- | O(log (min m n)). Joins two sequences.
(><) :: Seq a -> Seq a -> Seq a
(><) = append

-- | O(n). A function's value at each index below a length.
fromFunction :: Int -> (Int -> a) -> Seq a
fromFunction count f
  | count < 0 = error "Data.Sequence.fromFunction called with negative len"
  | otherwise = mapWithIndex (\i _ -> f i) (replicate count ())

-- | O(n). The elements of an array.
fromArray :: Array i a -> Seq a
fromArray = fromList . elems

-- | O(log n). One element, that many times.
replicate :: Int -> a -> Seq a
replicate count x
  | count < 0 = error "replicate takes a nonnegative integer argument"
  | otherwise = runIdentity (replicateA count (Identity x))

-- | 'replicateA'.
replicateM :: Applicative m => Int -> m a -> m (Seq a)
replicateM = replicateA

-- | That many elements of a sequence that is repeated as often as needed.
cycleTaking :: Int -> Seq a -> Seq a
cycleTaking count xs
  | count <= size xs = take count xs
  | null xs = error "cycleTaking cannot take a positive number of elements from an empty cycle."
  | otherwise = cycleTaking count (xs >< xs)

-- | O(n). That many repeated applications of a function, from none up.
iterateN :: Int -> (a -> a) -> a -> Seq a
iterateN count f x
  | count < 0 = error "iterateN takes a nonnegative integer argument"
  | otherwise = fromList (List.take count (iterate f x))

-- | Grows a sequence at its back.
unfoldr :: (b -> Maybe (a, b)) -> b -> Seq a
unfoldr step = fromList . List.unfoldr step

-- | Grows a sequence at its front.
unfoldl :: (b -> Maybe (b, a)) -> b -> Seq a
unfoldl step = go Nil
  where
    go !done seed = maybe done (\(next, x) -> go (x <| done) next) (step seed)

inRange :: Int -> Seq a -> Bool
inRange i xs = i >= 0 && i < size xs

-- | O(log (min i (n - i))). The element at an index, from zero.
lookup :: Int -> Seq a -> Maybe a
lookup i xs = if inRange i xs then element i xs Just else Nothing

-- | 'lookup', flipped.
(!?) :: Seq a -> Int -> Maybe a
xs !? i = lookup i xs

-- | 'lookup' of an index that must be in range.
index :: Seq a -> Int -> a
index xs i
  | inRange i xs = element i xs id
  | otherwise = error ("index out of bounds in call to: Data.Sequence.index " ++ show i)

-- | O(log (min i (n - i))). Changes the element at an index, if there is one.
adjust :: (a -> a) -> Int -> Seq a -> Seq a
adjust f i xs = if inRange i xs then modifyAt (Leaf . f) i xs else xs

-- | 'adjust', evaluating the new element.
adjust' :: (a -> a) -> Int -> Seq a -> Seq a
adjust' f i xs = if inRange i xs then modifyAt (\x -> Leaf $! f x) i xs else xs

-- | O(log (min i (n - i))). Replaces the element at an index, if there is one.
update :: Int -> a -> Seq a -> Seq a
update i x xs = if inRange i xs then modifyAt (const (Leaf x)) i xs else xs

-- | O(log (min i (n - i))). The first elements.
take :: Int -> Seq a -> Seq a
take count = fst . splitAt count

-- | O(log (min i (n - i))). All but the first elements.
drop :: Int -> Seq a -> Seq a
drop count = snd . splitAt count

-- | 'take' and 'drop'.
splitAt :: Int -> Seq a -> (Seq a, Seq a)
splitAt i xs
  | i <= 0 = (Nil, xs)
  | i >= size xs = (xs, Nil)
  | Cut before x after <- cutAt i xs = (before, pushFront x after)

-- | O(log (min i (n - i))). Adds an element at an index, or at the nearest end.
insertAt :: Int -> a -> Seq a -> Seq a
insertAt i x xs
  | i >= size xs = xs |> x
  | otherwise = insertBefore (Leaf x) (max 0 i) xs

-- | O(log (min i (n - i))). Removes the element at an index, if there is one.
deleteAt :: Int -> Seq a -> Seq a
deleteAt i xs = if inRange i xs then remove i xs else xs

-- | All suffixes, longest first.
tails :: Seq a -> Seq (Seq a)
tails xs = fromFunction (size xs + 1) (`drop` xs)

-- | All prefixes, shortest first.
inits :: Seq a -> Seq (Seq a)
inits xs = fromFunction (size xs + 1) (`take` xs)

-- | Pieces of one length; the last may be shorter.
chunksOf :: Int -> Seq a -> Seq (Seq a)
chunksOf width xs
  | width <= 0 && not (null xs) =
      error "chunksOf: A non-empty sequence can only be broken up into positively-sized chunks."
  | otherwise = unfoldr (\rest -> if null rest then Nothing else Just (splitAt width rest)) xs

-- | The longest prefix that passes a test.
takeWhileL :: (a -> Bool) -> Seq a -> Seq a
takeWhileL test = fst . spanl test

-- | The longest suffix that passes a test.
takeWhileR :: (a -> Bool) -> Seq a -> Seq a
takeWhileR test = fst . spanr test

-- | What 'takeWhileL' leaves.
dropWhileL :: (a -> Bool) -> Seq a -> Seq a
dropWhileL test = snd . spanl test

-- | What 'takeWhileR' leaves.
dropWhileR :: (a -> Bool) -> Seq a -> Seq a
dropWhileR test = snd . spanr test

-- | 'takeWhileL' and 'dropWhileL'.
spanl :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
spanl test = breakl (not . test)

-- | 'takeWhileR' and 'dropWhileR'.
spanr :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
spanr test = breakr (not . test)

-- | The longest prefix that fails a test, and the rest.
breakl :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
breakl test xs = maybe (xs, Nil) (`splitAt` xs) (findIndexL test xs)

-- | The longest suffix that fails a test, and the rest.
breakr :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
breakr test xs = case splitAt (maybe 0 (+ 1) (findIndexR test xs)) xs of (before, after) -> (after, before)

-- | O(n). The elements that pass a test, and those that fail it.
partition :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
partition test = foldl' (\(!yes, !no) x -> if test x then (yes |> x, no) else (yes, no |> x)) (Nil, Nil)

-- | O(n). The elements that pass a test.
filter :: (a -> Bool) -> Seq a -> Seq a
filter test = foldl' (\kept x -> if test x then kept |> x else kept) Nil

-- | The first index of an element.
elemIndexL :: Eq a => a -> Seq a -> Maybe Int
elemIndexL = findIndexL . (==)

-- | The indices of an element, ascending.
elemIndicesL :: Eq a => a -> Seq a -> [Int]
elemIndicesL = findIndicesL . (==)

-- | The last index of an element.
elemIndexR :: Eq a => a -> Seq a -> Maybe Int
elemIndexR = findIndexR . (==)

-- | The indices of an element, descending.
elemIndicesR :: Eq a => a -> Seq a -> [Int]
elemIndicesR = findIndicesR . (==)

-- | The first index that passes a test.
findIndexL :: (a -> Bool) -> Seq a -> Maybe Int
findIndexL test = listToMaybe . findIndicesL test

-- | The indices that pass a test, ascending.
findIndicesL :: (a -> Bool) -> Seq a -> [Int]
findIndicesL test = List.findIndices test . toList

-- | The last index that passes a test.
findIndexR :: (a -> Bool) -> Seq a -> Maybe Int
findIndexR test = listToMaybe . findIndicesR test

-- | The indices that pass a test, descending.
findIndicesR :: (a -> Bool) -> Seq a -> [Int]
findIndicesR test = foldlWithIndex (\earlier i x -> if test x then i : earlier else earlier) []

asList :: ([a] -> [b]) -> Seq a -> Seq b
asList f = fromList . f . toList

-- | Each step of a left fold.
scanl :: (b -> a -> b) -> b -> Seq a -> Seq b
scanl f = asList . List.scanl f

-- | 'scanl' from the first element, which must exist.
scanl1 :: (a -> a -> a) -> Seq a -> Seq a
scanl1 f xs = if null xs then error "scanl1 takes a nonempty sequence as an argument" else asList (List.scanl1 f) xs

-- | Each step of a right fold.
scanr :: (a -> b -> b) -> b -> Seq a -> Seq b
scanr f = asList . List.scanr f

-- | 'scanr' from the last element, which must exist.
scanr1 :: (a -> a -> a) -> Seq a -> Seq a
scanr1 f xs = if null xs then error "scanr1 takes a nonempty sequence as an argument" else asList (List.scanr1 f) xs

-- | O(n log n). A stable sort.
sort :: Ord a => Seq a -> Seq a
sort = asList List.sort

-- | A stable sort by a comparison.
sortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
sortBy = asList . List.sortBy

-- | A stable sort by a key.
sortOn :: Ord b => (a -> b) -> Seq a -> Seq a
sortOn = asList . List.sortOn

-- | 'sort'.
unstableSort :: Ord a => Seq a -> Seq a
unstableSort = sort

-- | 'sortBy'.
unstableSortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
unstableSortBy = sortBy

-- | 'sortOn'.
unstableSortOn :: Ord b => (a -> b) -> Seq a -> Seq a
unstableSortOn = sortOn

-- | 'foldMap' with each element's index.
foldMapWithIndex :: Monoid m => (Int -> a -> m) -> Seq a -> m
foldMapWithIndex f = foldrWithIndex (\i x rest -> f i x <> rest) mempty

-- | 'foldl' with each element's index.
foldlWithIndex :: (b -> Int -> a -> b) -> b -> Seq a -> b
foldlWithIndex f z xs = foldl (\earlier x !i -> f (earlier (i - 1)) i x) (const z) xs (size xs - 1)

-- | 'foldr' with each element's index.
foldrWithIndex :: (Int -> a -> b -> b) -> b -> Seq a -> b
foldrWithIndex f z xs = foldr (\x later !i -> f i x (later (i + 1))) (const z) xs 0

-- | 'traverse' with each element's index.
traverseWithIndex :: Applicative f => (Int -> a -> f b) -> Seq a -> f (Seq b)
traverseWithIndex f = sequenceA . mapWithIndex f

-- | O(n). Puts a separator between the elements.
intersperse :: a -> Seq a -> Seq a
intersperse = asList . List.intersperse

-- | Pairs elements up to the end of the shorter sequence.
zip :: Seq a -> Seq b -> Seq (a, b)
zip = zipWith (,)

-- | Combines elements up to the end of the shorter sequence.
zipWith :: (a -> b -> c) -> Seq a -> Seq b -> Seq c
zipWith f = asList . List.zipWith f . toList

-- | 'zip' for three sequences.
zip3 :: Seq a -> Seq b -> Seq c -> Seq (a, b, c)
zip3 = zipWith3 (,,)

-- | 'zipWith' for three sequences.
zipWith3 :: (a -> b -> c -> d) -> Seq a -> Seq b -> Seq c -> Seq d
zipWith3 f a b = zipWith id (zipWith f a b)

-- | 'zip' for four sequences.
zip4 :: Seq a -> Seq b -> Seq c -> Seq d -> Seq (a, b, c, d)
zip4 = zipWith4 (,,,)

-- | 'zipWith' for four sequences.
zipWith4 :: (a -> b -> c -> d -> e) -> Seq a -> Seq b -> Seq c -> Seq d -> Seq e
zipWith4 f a b c = zipWith id (zipWith3 f a b c)

-- | Takes pairs apart.
unzip :: Seq (a, b) -> (Seq a, Seq b)
unzip pairs = (fst <$> pairs, snd <$> pairs)

-- | Splits each element in two.
unzipWith :: (a -> (b, c)) -> Seq a -> (Seq b, Seq c)
unzipWith f = unzip . fmap f
