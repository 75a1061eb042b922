{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic.Mutable" for unboxed vectors.
module Data.Vector.Unboxed.MutableFunctions where

import Control.Monad.Primitive
import qualified Data.Vector.Generic.Mutable as Generic
import Data.Vector.Unboxed.Base
import Prelude (Bool, Int, Ord)

type Element a = Unbox a

#include "../Specialised/Mutable.inc"
