{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic.Mutable" for boxed vectors.
module Data.Vector.Boxed.MutableFunctions where

import Control.Monad.Primitive
import Data.Kind (Constraint)
import Data.Vector.Boxed.Base
import qualified Data.Vector.Generic.Mutable as Generic
import Prelude (Bool, Int, Ord)

type Element a = () :: Constraint

#include "../Specialised/Mutable.inc"
