{-# LANGUAGE CPP #-}

-- | Merging two maps, with tactics that leave values unevaluated.
module Data.IntMap.Merge.Lazy (module Data.IntMap.Merge.Lazy, module Shared) where

import Data.Containers.Branch (Key)
import Data.Containers.Strictness
import Data.IntMap.Merge.Internal (matchedWith, missingWith)
import Data.IntMap.Merge.Internal as Shared hiding (matchedWith, missingWith)

#define STRICTNESS Lazy
#define KEY Key
#define KEYED
#include "../../Containers/Tactics.inc"
