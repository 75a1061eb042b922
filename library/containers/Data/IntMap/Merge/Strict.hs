{-# LANGUAGE CPP #-}

-- | Merging two maps, with tactics that evaluate the values that they store.
module Data.IntMap.Merge.Strict (module Data.IntMap.Merge.Strict, module Shared) where

import Data.Containers.Branch (Key)
import Data.Containers.Strictness
import Data.IntMap.Merge.Internal (matchedWith, missingWith)
import Data.IntMap.Merge.Internal as Shared hiding (matchedWith, missingWith)

#define STRICTNESS Strict
#define KEY Key
#define KEYED
#include "../../Containers/Tactics.inc"
