-- | Mutable arrays of 'Prim' elements. Import this module qualified.
module Data.Vector.Primitive.Mutable (MVector (..), Prim, PrimMonad, PrimState, RealWorld, module Functions) where

import Control.Monad.Primitive
import Data.Primitive.Types (Prim)
import Data.Vector.Primitive.Base
import Data.Vector.Primitive.MutableFunctions as Functions hiding (Element)
import Prelude ()
