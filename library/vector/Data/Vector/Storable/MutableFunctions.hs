{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic.Mutable" for storable vectors.
module Data.Vector.Storable.MutableFunctions where

import Control.Monad.Primitive
import qualified Data.Vector.Generic.Mutable as Generic
import Data.Vector.Storable.Base
import Foreign.Storable (Storable)
import Prelude (Bool, Int, Ord)

type Element a = Storable a

#include "../Specialised/Mutable.inc"
