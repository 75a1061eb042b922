{-# LANGUAGE TypeFamilies #-}

-- | What a representation of immutable vectors has to provide.
module Data.Vector.Generic.Base (Mutable, Vector (..)) where

import Control.Monad.ST (ST)
import Data.Kind (Type)
import Data.Vector.Fusion.Util (Box)
import Data.Vector.Generic.Mutable.Base (MVector)
import qualified Data.Vector.Generic.Mutable.Base as Mutable

-- | The mutable form of a kind of vector.
type family Mutable (v :: Type -> Type) :: Type -> Type -> Type

-- | Immutable vectors. Nothing here checks bounds, and freezing and thawing make no copy.
class MVector (Mutable v) a => Vector v a where
  basicUnsafeFreeze :: Mutable v s a -> ST s (v a)
  basicUnsafeThaw :: v a -> ST s (Mutable v s a)
  basicLength :: v a -> Int

  -- | The part with a start and a length.
  basicUnsafeSlice :: Int -> Int -> v a -> v a

  -- | Fetches an element without evaluating it, so that the result does not keep the vector alive.
  basicUnsafeIndexM :: v a -> Int -> Box a

  -- | Copies to a mutable vector of the same length.
  basicUnsafeCopy :: Mutable v s a -> v a -> ST s ()
  basicUnsafeCopy target source = basicUnsafeThaw source >>= Mutable.basicUnsafeCopy target

  -- | Evaluates an element as far as storing it would.
  elemseq :: v a -> a -> b -> b
  elemseq _ _ result = result
