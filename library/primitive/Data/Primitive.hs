-- | Arrays and variables that lie just above the machine.
module Data.Primitive (module Exports) where

import Data.Primitive.Array as Exports
import Data.Primitive.ByteArray as Exports
import Data.Primitive.MutVar as Exports
import Data.Primitive.PrimArray as Exports
import Data.Primitive.SmallArray as Exports
import Data.Primitive.Types as Exports
