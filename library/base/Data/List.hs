{-# LANGUAGE NoImplicitPrelude #-}

-- | Operations on lists. Those that make sense for any container are the general ones.
module Data.List (module Data.OldList, module Data.Foldable, module Data.Traversable, unsnoc, (!?)) where

import Data.Foldable
  ( all, and, any, concat, concatMap, elem, find, foldl, foldl', foldl1, foldr, foldr1, length
  , maximum, maximumBy, minimum, minimumBy, notElem, null, or, product, sum
  )
import Data.OldList hiding
  ( all, and, any, concat, concatMap, elem, find, foldl, foldl', foldl1, foldr, foldr1, length
  , mapAccumL, mapAccumR, maximum, maximumBy, minimum, minimumBy, notElem, null, or, product, sum
  )
import Data.Traversable (mapAccumL, mapAccumR)
import GHC.Later.List
