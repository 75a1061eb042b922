-- | Mutable arrays of lazy elements. Import this module qualified.
module Data.Vector.Mutable
  ( MVector (..), PrimMonad, PrimState, RealWorld, module Functions, fromMutableArray, toMutableArray
  ) where

import Control.Monad.Primitive
import Data.Primitive.Array
import Data.Vector.Boxed.Base
import Data.Vector.Boxed.MutableFunctions as Functions hiding (Element)
import Prelude ()

-- | A copy of an array.
fromMutableArray :: PrimMonad m => MutableArray (PrimState m) a -> m (MVector (PrimState m) a)
fromMutableArray array = clone (MVector 0 (sizeofMutableArray array) array)

-- | A copy as an array.
toMutableArray :: PrimMonad m => MVector (PrimState m) a -> m (MutableArray (PrimState m) a)
toMutableArray (MVector offset count array) = cloneMutableArray array offset count
