-- | The branching of big-endian Patricia trees, which sets and maps of 'Int' share.
module Data.Containers.Branch
  ( Key, Branch, Overlap (..), branchBetween, covers, goesLeft, overlap, orderBranches, lowestKey, joinAscending
  ) where

import Data.Bits (complement, countLeadingZeros, unsafeShiftL, xor, (.&.), (.|.))

-- | What these containers are keyed by.
type Key = Int

-- | Where a tree forks: the high bits that its keys share, then a one at the bit that tells the
-- two sides apart, then zeros. Keys count with their sign bit flipped, so that the left side
-- always holds the lesser ones; the word is thus the least key that goes right.
newtype Branch = Branch Int
  deriving (Eq)

-- | The fork at which two different keys part.
branchBetween :: Key -> Key -> Branch
branchBetween a b = Branch (max a b .&. negate highest)
  where
    highest = 1 `unsafeShiftL` (63 - countLeadingZeros (a `xor` b))
{-# INLINE branchBetween #-}

-- | The bit that tells the two sides apart.
forkBit :: Branch -> Word
forkBit (Branch word) = fromIntegral (flipped .&. negate flipped)
  where
    flipped = word `xor` minBound
{-# INLINE forkBit #-}

-- | Whether a key belongs under a fork.
covers :: Branch -> Key -> Bool
covers branch@(Branch word) key = fromIntegral (word `xor` key) .&. complement (bit .|. (bit - 1)) == 0
  where
    bit = forkBit branch
{-# INLINE covers #-}

-- | Whether a key is less than all on the right side.
goesLeft :: Key -> Branch -> Bool
goesLeft key (Branch word) = key < word
{-# INLINE goesLeft #-}

-- | A key that belongs under a fork: the least of its right side.
lowestKey :: Branch -> Key
lowestKey (Branch word) = word

-- | Joins two trees that do not overlap, given a key that belongs under each.
orderBranches :: (Branch -> tree -> tree -> tree) -> Key -> tree -> Key -> tree -> tree
orderBranches fork keyA a keyB b
  | keyA < keyB = fork branch a b
  | otherwise = fork branch b a
  where
    !branch = branchBetween keyA keyB
{-# INLINE orderBranches #-}

-- | O(n). The tree of leaves whose keys ascend strictly, given the empty tree and a way to ask for a leaf's key.
joinAscending :: (Branch -> tree -> tree -> tree) -> tree -> (tree -> Key) -> [tree] -> tree
joinAscending _ none _ [] = none
joinAscending fork _ keyOf (first : others) = case grow Nothing (keyOf first) first others of Grown whole _ -> whole
  where
    -- Adds to a tree, which holds that key, the leaves that belong under the outer fork.
    grow outer !key !tree (leaf : rest)
      | !next <- keyOf leaf, all (`covers` next) outer, !branch <- branchBetween key next =
          case grow (Just branch) next leaf rest of Grown right later -> grow outer key (fork branch tree right) later
    grow _ _ tree rest = Grown tree rest
{-# INLINE joinAscending #-}

data Grown tree = Grown !tree ![tree]

-- | How the keys under two forks lie to each other.
data Overlap = Same | SecondInLeft | SecondInRight | FirstInLeft | FirstInRight | Apart

-- | Compares two forks.
overlap :: Branch -> Branch -> Overlap
overlap first@(Branch a) second@(Branch b)
  | a == b = Same
  | forkBit first > forkBit second = within first b SecondInLeft SecondInRight
  | otherwise = within second a FirstInLeft FirstInRight
  where
    within outer key left right
      | not (outer `covers` key) = Apart
      | key `goesLeft` outer = left
      | otherwise = right
{-# INLINE overlap #-}
