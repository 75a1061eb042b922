{-# LANGUAGE CPP #-}

-- | Merging two maps, with tactics that evaluate the values that they store.
module Data.Map.Merge.Strict (module Data.Map.Merge.Strict, module Shared) where

import Data.Containers.Strictness
import Data.Map.Merge.Internal (matchedWith, missingWith)
import Data.Map.Merge.Internal as Shared hiding (matchedWith, missingWith)

#define STRICTNESS Strict
#define KEY k
#define KEYED k
#include "../../Containers/Tactics.inc"
