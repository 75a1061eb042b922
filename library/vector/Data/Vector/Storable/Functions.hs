{-# LANGUAGE CPP #-}

-- | The functions of "Data.Vector.Generic" for storable vectors.
module Data.Vector.Storable.Functions where

import Control.Monad.Primitive
import Control.Monad.ST (ST)
import qualified Data.Vector.Generic as Generic
import Data.Vector.Storable.Base
import Foreign.Storable (Storable)
import Prelude (Bool, Either, Enum, Eq, Int, Maybe, Monad, Monoid, Num, Ord, Ordering, Traversable)

type Element a = Storable a

#include "../Specialised/Immutable.inc"
