{-# LANGUAGE MagicHash #-}

-- | Primitive types and operations, and the functions that the optimiser knows.
module GHC.Exts
  ( Int (..), Word (..), Float (..), Double (..), Char (..), Ptr (..), FunPtr (..)
  , module GHC.Prim, module GHC.Prim.Derived, isTrue#, unpackCString#, runRW#, SPEC (..)
  , build, augment, oneShot, lazy, inline, noinline, IsString (..), Coercible, Constraint, Any
  , Down (Down), groupWith, sortWith, the, maxTupleSize
  ) where

import Data.Function (on)
import Data.List (groupBy, sortBy)
import Data.Ord
import GHC.Base
import GHC.Prim
import GHC.Prim.Derived
import GHC.Ptr

-- | The most fields that a tuple can have.
maxTupleSize :: Int
maxTupleSize = 62

-- | Sorts by a key.
sortWith :: Ord b => (a -> b) -> [a] -> [a]
sortWith = sortBy . comparing

-- | Sorts by a key, and groups the elements whose keys are equal.
groupWith :: Ord b => (a -> b) -> [a] -> [[a]]
groupWith key = groupBy ((==) `on` key) . sortWith key

-- | The one value that all the elements have.
the :: Eq a => [a] -> a
the [] = errorWithoutStackTrace "GHC.Exts.the: empty list"
the (x : others) = if all (== x) others then x else errorWithoutStackTrace "GHC.Exts.the: non-identical list"
