{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic" for primitive vectors.
module Data.Vector.Primitive.Functions where

import Control.Monad.Primitive
import Control.Monad.ST (ST)
import Data.Primitive.Types (Prim)
import qualified Data.Vector.Generic as Generic
import Data.Vector.Primitive.Base
import Prelude (Bool, Either, Enum, Eq, Int, Maybe, Monad, Monoid, Num, Ord, Ordering, Traversable)

type Element a = Prim a

#include "../Specialised/Immutable.inc"
