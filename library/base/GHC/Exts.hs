{-# LANGUAGE MagicHash, TypeFamilies #-}

-- | Primitive types and operations, and the functions that the optimiser knows.
module GHC.Exts
  ( Int (..), Word (..), Float (..), Double (..), Char (..), Ptr (..), FunPtr (..)
  , module GHC.Prim.Public, isTrue#, unpackCString#, runRW#, SPEC (..)
  , build, augment, oneShot, lazy, inline, noinline, IsString (..), Coercible, Constraint, Any
  , Down (..), groupWith, sortWith, the, maxTupleSize, IsList (..)
  , SpecConstrAnnotation (..)
  ) where

import Control.Applicative (ZipList (..))
import Data.Function (on)
import Data.List (groupBy, sortBy)
import Data.Ord
import Data.Version
import GHC.Base hiding (fork#)
import GHC.Prim.Public
import GHC.Ptr
import GHC.Stack.Types

-- | Types that list literals can stand for, with @OverloadedLists@.
class IsList l where
  type Item l
  fromList :: [Item l] -> l

  -- | 'fromList' for a list of that length.
  fromListN :: Int -> [Item l] -> l
  fromListN _ = fromList

  toList :: l -> [Item l]

instance IsList [a] where
  type Item [a] = a
  fromList = id
  toList = id

instance IsList (ZipList a) where
  type Item (ZipList a) = a
  fromList = ZipList
  toList = getZipList

instance IsList (NonEmpty a) where
  type Item (NonEmpty a) = a
  fromList (x : xs) = x :| xs
  fromList [] = errorWithoutStackTrace "NonEmpty.fromList: empty list"
  toList (x :| xs) = x : xs

instance IsList Version where
  type Item Version = Int
  fromList = makeVersion
  toList = versionBranch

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

instance IsList CallStack where
  type Item CallStack = (String, SrcLoc)
  fromList = fromCallSiteList
  toList = getCallStack

-- | What annotations for GHC's optimiser say.
data SpecConstrAnnotation = NoSpecConstr | ForceSpecConstr
  deriving (Eq)
