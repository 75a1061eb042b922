{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic" for unboxed vectors.
module Data.Vector.Unboxed.Functions where

import Control.Monad.Primitive
import Control.Monad.ST (ST)
import qualified Data.Vector.Generic as Generic
import Data.Vector.Unboxed.Base
import Prelude (Bool, Either, Enum, Eq, Int, Maybe, Monad, Monoid, Num, Ord, Ordering, Traversable)

type Element a = Unbox a

#include "../Specialised/Immutable.inc"
#include "../Specialised/Pairs.inc"
