-- | Finite maps with ordered keys and lazy values. Import this module qualified.
module Data.Map (module Data.Map.Lazy) where

import Data.Map.Lazy
import Prelude ()
