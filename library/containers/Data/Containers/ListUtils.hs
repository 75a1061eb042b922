-- | Removing duplicates from lists in O(n log n) time.
module Data.Containers.ListUtils (nubOrd, nubOrdOn, nubInt, nubIntOn) where

import qualified Data.IntSet as IntSet
import qualified Data.Set as Set

-- | Keeps the first of equal elements.
nubOrd :: Ord a => [a] -> [a]
nubOrd = nubOrdOn id

-- | Keeps the first of the elements with equal keys.
nubOrdOn :: Ord b => (a -> b) -> [a] -> [a]
nubOrdOn = nubWith Set.member Set.insert Set.empty

-- | 'nubOrd', faster.
nubInt :: [Int] -> [Int]
nubInt = nubIntOn id

-- | 'nubOrdOn', faster.
nubIntOn :: (a -> Int) -> [a] -> [a]
nubIntOn = nubWith IntSet.member IntSet.insert IntSet.empty

nubWith :: (k -> set -> Bool) -> (k -> set -> set) -> set -> (a -> k) -> [a] -> [a]
nubWith member insert empty keyOf = go empty
  where
    go _ [] = []
    go seen (x : xs)
      | key `member` seen = go seen xs
      | otherwise = x : go (insert key seen) xs
      where
        key = keyOf x
{-# INLINE nubWith #-}
