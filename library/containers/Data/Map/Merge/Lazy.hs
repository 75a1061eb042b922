{-# LANGUAGE CPP #-}

-- | Merging two maps, with tactics that leave values unevaluated.
module Data.Map.Merge.Lazy (module Data.Map.Merge.Lazy, module Shared) where

import Data.Containers.Strictness
import Data.Map.Merge.Internal (matchedWith, missingWith)
import Data.Map.Merge.Internal as Shared hiding (matchedWith, missingWith)

#define STRICTNESS Lazy
#define KEY k
#define KEYED k
#include "../../Containers/Tactics.inc"
