{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic" for boxed vectors.
module Data.Vector.Boxed.Functions where

import Control.Monad.Primitive
import Control.Monad.ST (ST)
import Data.Kind (Constraint)
import Data.Vector.Boxed.Base
import qualified Data.Vector.Generic as Generic
import Prelude (Bool, Either, Enum, Eq, Int, Maybe, Monad, Monoid, Num, Ord, Ordering, Traversable)

type Element a = () :: Constraint

#include "../Specialised/Immutable.inc"
#include "../Specialised/Pairs.inc"
