-- | Lists with at least one element. Import this module qualified.
module Data.List.NonEmpty
  ( NonEmpty (..)
    -- * Building
  , singleton, (<|), cons, nonEmpty, fromList, unfoldr, unfold, iterate, repeat, cycle, insert, some1
    -- * Taking apart
  , toList, uncons, head, tail, last, init, length, (!!), inits, tails, isPrefixOf, xor
  , take, drop, splitAt, takeWhile, dropWhile, span, break, filter, partition
    -- * Transforming
  , map, intersperse, scanl, scanr, scanl1, scanr1, transpose, reverse, sort, sortBy, sortWith, nub, nubBy
  , group, groupBy, groupWith, groupAllWith, group1, groupBy1, groupWith1, groupAllWith1
  , zip, zipWith, unzip
  ) where

import Control.Applicative (Alternative (many), liftA2)
import qualified Data.Foldable as Foldable
import Data.Function (on)
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Data.Ord (comparing)
import GHC.Base (NonEmpty (..))
import Prelude hiding
  ( break, cycle, drop, dropWhile, filter, head, init, iterate, last, length, map, repeat, reverse, scanl, scanl1
  , scanr, scanr1, span, splitAt, tail, take, takeWhile, unzip, zip, zipWith, (!!) )

infixr 5 <|
infixl 9 !!

-- | Applies a list function that keeps at least one element.
asList :: ([a] -> [b]) -> NonEmpty a -> NonEmpty b
asList f = fromList . f . toList

-- | One element.
singleton :: a -> NonEmpty a
singleton a = a :| []

-- | Adds an element in front.
(<|) :: a -> NonEmpty a -> NonEmpty a
a <| rest = a :| toList rest

-- | '<|'.
cons :: a -> NonEmpty a -> NonEmpty a
cons = (<|)

-- | The list, unless it is empty.
nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty [] = Nothing
nonEmpty (x : xs) = Just (x :| xs)

-- | The list, which must not be empty.
fromList :: [a] -> NonEmpty a
fromList = fromMaybe (errorWithoutStackTrace "NonEmpty.fromList: empty list") . nonEmpty

-- | Grows a list from a seed.
unfoldr :: (a -> (b, Maybe a)) -> a -> NonEmpty b
unfoldr step seed = case step seed of (b, next) -> b :| maybe [] (toList . unfoldr step) next

-- | 'unfoldr'.
unfold :: (a -> (b, Maybe a)) -> a -> NonEmpty b
unfold = unfoldr

-- | A value, and each repeated application of a function to it.
iterate :: (a -> a) -> a -> NonEmpty a
iterate f a = a :| List.iterate f (f a)

-- | A value, for ever.
repeat :: a -> NonEmpty a
repeat a = a :| List.repeat a

-- | The elements, over and over.
cycle :: NonEmpty a -> NonEmpty a
cycle = asList List.cycle

-- | Inserts before the first element that is not less.
insert :: (Foldable f, Ord a) => a -> f a -> NonEmpty a
insert a = fromList . List.insert a . foldr (:) []

-- | One or more results.
some1 :: Alternative f => f a -> f (NonEmpty a)
some1 action = liftA2 (:|) action (many action)

-- | As an ordinary list.
toList :: NonEmpty a -> [a]
toList ~(x :| xs) = x : xs

-- | The first element, and the others if there are any.
uncons :: NonEmpty a -> (a, Maybe (NonEmpty a))
uncons ~(x :| xs) = (x, nonEmpty xs)

-- | The first element.
head :: NonEmpty a -> a
head (x :| _) = x

-- | All but the first element.
tail :: NonEmpty a -> [a]
tail (_ :| xs) = xs

-- | The last element.
last :: NonEmpty a -> a
last = List.last . toList

-- | All but the last element.
init :: NonEmpty a -> [a]
init = List.init . toList

-- | The number of elements.
length :: NonEmpty a -> Int
length (_ :| xs) = 1 + List.length xs

-- | The element at an index, from zero.
(!!) :: NonEmpty a -> Int -> a
xs !! n
  | n < 0 = errorWithoutStackTrace "NonEmpty.!! negative argument"
  | otherwise = toList xs List.!! n

-- | All prefixes, shortest first.
inits :: Foldable f => f a -> NonEmpty [a]
inits = fromList . List.inits . Foldable.toList

-- | All suffixes, longest first.
tails :: Foldable f => f a -> NonEmpty [a]
tails = fromList . List.tails . Foldable.toList

-- | Whether the second starts with the first.
isPrefixOf :: Eq a => [a] -> NonEmpty a -> Bool
isPrefixOf prefix = List.isPrefixOf prefix . toList

-- | Whether an odd number are true.
xor :: NonEmpty Bool -> Bool
xor = foldr (/=) False

-- | The first elements.
take :: Int -> NonEmpty a -> [a]
take n = List.take n . toList

-- | All but the first elements.
drop :: Int -> NonEmpty a -> [a]
drop n = List.drop n . toList

-- | 'take' and 'drop'.
splitAt :: Int -> NonEmpty a -> ([a], [a])
splitAt n = List.splitAt n . toList

-- | The longest prefix that passes a test.
takeWhile :: (a -> Bool) -> NonEmpty a -> [a]
takeWhile p = List.takeWhile p . toList

-- | What 'takeWhile' leaves.
dropWhile :: (a -> Bool) -> NonEmpty a -> [a]
dropWhile p = List.dropWhile p . toList

-- | 'takeWhile' and 'dropWhile'.
span :: (a -> Bool) -> NonEmpty a -> ([a], [a])
span p = List.span p . toList

-- | Splits before the first element that passes a test.
break :: (a -> Bool) -> NonEmpty a -> ([a], [a])
break p = List.break p . toList

-- | The elements that pass a test.
filter :: (a -> Bool) -> NonEmpty a -> [a]
filter p = List.filter p . toList

-- | The elements that pass a test, and those that fail it.
partition :: (a -> Bool) -> NonEmpty a -> ([a], [a])
partition p = List.partition p . toList

-- | Applies a function to each element.
map :: (a -> b) -> NonEmpty a -> NonEmpty b
map = fmap

-- | Puts a separator between the elements.
intersperse :: a -> NonEmpty a -> NonEmpty a
intersperse separator ~(x :| xs) = x :| concatMap (\a -> [separator, a]) xs

-- | Each step of a left fold.
scanl :: Foldable f => (b -> a -> b) -> b -> f a -> NonEmpty b
scanl f z = fromList . List.scanl f z . Foldable.toList

-- | Each step of a right fold.
scanr :: Foldable f => (a -> b -> b) -> b -> f a -> NonEmpty b
scanr f z = fromList . List.scanr f z . Foldable.toList

-- | 'scanl' from the first element.
scanl1 :: (a -> a -> a) -> NonEmpty a -> NonEmpty a
scanl1 = asList . List.scanl1

-- | 'scanr' from the last element.
scanr1 :: (a -> a -> a) -> NonEmpty a -> NonEmpty a
scanr1 = asList . List.scanr1

-- | Swaps rows and columns.
transpose :: NonEmpty (NonEmpty a) -> NonEmpty (NonEmpty a)
transpose = fmap fromList . asList List.transpose . fmap toList

-- | The elements, last first.
reverse :: NonEmpty a -> NonEmpty a
reverse = asList List.reverse

-- | A stable sort.
sort :: Ord a => NonEmpty a -> NonEmpty a
sort = asList List.sort

-- | A stable sort by a comparison.
sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy = asList . List.sortBy

-- | A stable sort by a key.
sortWith :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty a
sortWith = sortBy . comparing

-- | Keeps the first of equal elements.
nub :: Eq a => NonEmpty a -> NonEmpty a
nub = nubBy (==)

-- | 'nub' by an equivalence.
nubBy :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty a
nubBy = asList . List.nubBy

-- | The runs of equal elements.
group :: (Foldable f, Eq a) => f a -> [NonEmpty a]
group = groupBy (==)

-- | The runs of equivalent elements.
groupBy :: Foldable f => (a -> a -> Bool) -> f a -> [NonEmpty a]
groupBy same = fmap fromList . List.groupBy same . Foldable.toList

-- | The runs with equal keys.
groupWith :: (Foldable f, Eq b) => (a -> b) -> f a -> [NonEmpty a]
groupWith key = groupBy ((==) `on` key)

-- | Sorts and groups by a key.
groupAllWith :: Ord b => (a -> b) -> [a] -> [NonEmpty a]
groupAllWith key = groupWith key . List.sortOn key

-- | 'group', of which there is at least one.
group1 :: Eq a => NonEmpty a -> NonEmpty (NonEmpty a)
group1 = asList group

-- | 'groupBy', with at least one group.
groupBy1 :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupBy1 = asList . groupBy

-- | 'groupWith', with at least one group.
groupWith1 :: Eq b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupWith1 = asList . groupWith

-- | 'groupAllWith', with at least one group.
groupAllWith1 :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupAllWith1 = asList . groupAllWith

-- | Pairs elements up to the end of the shorter list.
zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip = zipWith (,)

-- | Combines elements up to the end of the shorter list.
zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f ~(x :| xs) ~(y :| ys) = f x y :| List.zipWith f xs ys

-- | Takes pairs apart.
unzip :: Functor f => f (a, b) -> (f a, f b)
unzip pairs = (fst <$> pairs, snd <$> pairs)
