-- | Arrays of 'Prim' elements, indexed from zero. Import this module qualified.
module Data.Vector.Primitive (Vector (..), MVector (..), Prim, module Functions, convert) where

import Data.Primitive.Types (Prim)
import Data.Vector.Generic (convert)
import Data.Vector.Primitive.Base
import Data.Vector.Primitive.Functions as Functions hiding (Element, and, or)
import Prelude ()
