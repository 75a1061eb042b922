-- | The functions of "Data.List", all at lists.
module GHC.OldList (module Data.OldList) where

import Data.OldList
import Prelude ()
