-- | Arrays of evaluated elements that lie side by side, indexed from zero. Import this module qualified.
module Data.Vector.Unboxed (Vector, MVector, Unbox, convert, module Functions) where

import Data.Vector.Generic (convert)
import Data.Vector.Unboxed.Element (Unbox)
import Data.Vector.Unboxed.Internal
import Data.Vector.Unboxed.Internal.Build as Functions
import Data.Vector.Unboxed.Internal.Traverse as Functions
import Prelude ()
