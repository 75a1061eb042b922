-- | Finite maps with 'Int' keys and lazy values. Import this module qualified.
module Data.IntMap (module Data.IntMap.Lazy) where

import Data.IntMap.Lazy
import Prelude ()
