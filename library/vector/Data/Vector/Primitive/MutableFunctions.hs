{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic.Mutable" for primitive vectors.
module Data.Vector.Primitive.MutableFunctions where

import Control.Monad.Primitive
import Data.Primitive.Types (Prim)
import qualified Data.Vector.Generic.Mutable as Generic
import Data.Vector.Primitive.Base
import Prelude (Bool, Int, Ord)

type Element a = Prim a

#include "../Specialised/Mutable.inc"
