{-# LANGUAGE CPP, TypeFamilies #-}

-- | Primitive vectors: slices of byte arrays.
module Data.Vector.Primitive.Base (Vector (..), MVector (..)) where

import Control.DeepSeq
import Control.Monad ((<$!>))
import Data.Data (Data (..))
import Data.Primitive.ByteArray
import Data.Primitive.Types
import Data.Semigroup (Semigroup (..))
import Data.Vector.Fusion.Util
import qualified Data.Vector.Generic as Generic
import qualified Data.Vector.Generic.Mutable.Base as Mutable
import Data.Vector.Internal.Check
import qualified GHC.Exts as Exts
import Text.Read (Read (..), readListPrecDefault)

-- | An offset and a length, both in elements, and their bytes.
data Vector a = Vector !Int !Int !ByteArray

-- | An offset and a length, both in elements, and their mutable bytes.
data MVector s a = MVector !Int !Int !(MutableByteArray s)

instance Prim a => Mutable.MVector MVector a where
  basicLength (MVector _ count _) = count
  basicUnsafeSlice start count (MVector offset _ bytes) = MVector (offset + start) count bytes
  basicOverlaps (MVector i m a) (MVector j n b) = a == b && overlapping i m j n
  basicUnsafeNew count = MVector 0 count <$!> newByteArray (bytesFor count (sizeOf (undefined :: a)))
  basicInitialize v@(MVector offset count bytes) = fillByteArray bytes (inBytes v offset) (inBytes v count) 0
  basicUnsafeRead (MVector offset _ bytes) i = readByteArray bytes (offset + i)
  {-# INLINE basicUnsafeRead #-}
  basicUnsafeWrite (MVector offset _ bytes) i = writeByteArray bytes (offset + i)
  {-# INLINE basicUnsafeWrite #-}
  basicSet (MVector offset count bytes) !x = setByteArray bytes offset count x
  basicUnsafeCopy = Mutable.basicUnsafeMove
  basicUnsafeMove v@(MVector to count target) (MVector from _ source) =
    moveByteArray target (inBytes v to) source (inBytes v from) (inBytes v count)

instance Prim a => Generic.Vector Vector a where
  basicLength (Vector _ count _) = count
  basicUnsafeSlice start count (Vector offset _ bytes) = Vector (offset + start) count bytes
  basicUnsafeFreeze (MVector offset count bytes) = Vector offset count <$!> unsafeFreezeByteArray bytes
  basicUnsafeThaw (Vector offset count bytes) = MVector offset count <$!> unsafeThawByteArray bytes
  basicUnsafeIndexM (Vector offset _ bytes) i = Box $! indexByteArray bytes (offset + i)
  {-# INLINE basicUnsafeIndexM #-}
  elemseq _ = seq

-- | The size of that many of a container's elements.
inBytes :: forall f a. Prim a => f a -> Int -> Int
inBytes _ count = count * sizeOf (undefined :: a)
{-# INLINE inBytes #-}

instance NFData (Vector a) where rnf = rwhnf
instance NFData (MVector s a) where rnf = rwhnf
instance NFData1 Vector where liftRnf _ = rwhnf
instance NFData1 (MVector s) where liftRnf _ = rwhnf

#define ELEMENT(a) Prim a
#define NAME "Data.Vector.Primitive.Vector"
#include "../Specialised/Instances.inc"
