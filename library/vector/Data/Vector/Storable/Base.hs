{-# LANGUAGE CPP, TypeFamilies #-}

-- | Storable vectors: elements in memory that never moves, which C can read and write.
module Data.Vector.Storable.Base (Vector (..), MVector (..)) where

import Control.DeepSeq
import Control.Monad ((<$!>))
import Control.Monad.ST.Unsafe (unsafeIOToST)
import Data.Data (Data (..))
import Data.Semigroup (Semigroup (..))
import Data.Vector.Fusion.Util
import qualified Data.Vector.Generic as Generic
import qualified Data.Vector.Generic.Mutable.Base as Mutable
import Data.Vector.Internal.Check
import Foreign.Marshal.Array (moveArray)
import Foreign.Marshal.Utils (fillBytes)
import Foreign.Ptr (minusPtr)
import Foreign.Storable
import qualified GHC.Exts as Exts
import GHC.ForeignPtr
import GHC.IO (unsafeDupablePerformIO)
import Text.Read (Read (..), readListPrecDefault)

-- | A length and an address.
data Vector a = Vector !Int !(ForeignPtr a)

-- | A length and an address.
data MVector s a = MVector !Int !(ForeignPtr a)

instance Storable a => Mutable.MVector MVector a where
  basicLength (MVector count _) = count
  basicUnsafeSlice start count (MVector _ owned) = MVector count (owned `plusForeignPtr` inBytes owned start)
  basicOverlaps (MVector m a) (MVector n b) =
    overlapping 0 (inBytes a m) (unsafeForeignPtrToPtr b `minusPtr` unsafeForeignPtrToPtr a) (inBytes b n)
  basicUnsafeNew count = unsafeIOToST $
    MVector count <$!> mallocForeignPtrAlignedBytes (bytesFor count (sizeOf (undefined :: a))) (alignment (undefined :: a))
  basicInitialize (MVector count owned) =
    unsafeIOToST (unsafeWithForeignPtr owned (\start -> fillBytes start 0 (inBytes owned count)))
  basicUnsafeRead (MVector _ owned) i = unsafeIOToST (unsafeWithForeignPtr owned (`peekElemOff` i))
  {-# INLINE basicUnsafeRead #-}
  basicUnsafeWrite (MVector _ owned) i x = unsafeIOToST (unsafeWithForeignPtr owned (\start -> pokeElemOff start i x))
  {-# INLINE basicUnsafeWrite #-}
  basicUnsafeCopy = Mutable.basicUnsafeMove
  basicUnsafeMove (MVector count target) (MVector _ source) =
    unsafeIOToST (unsafeWithForeignPtr target (\to -> unsafeWithForeignPtr source (\from -> moveArray to from count)))

instance Storable a => Generic.Vector Vector a where
  basicLength (Vector count _) = count
  basicUnsafeSlice start count (Vector _ owned) = Vector count (owned `plusForeignPtr` inBytes owned start)
  basicUnsafeFreeze (MVector count owned) = return $! Vector count owned
  basicUnsafeThaw (Vector count owned) = return $! MVector count owned
  basicUnsafeIndexM (Vector _ owned) i = Box $! unsafeDupablePerformIO (unsafeWithForeignPtr owned (`peekElemOff` i))
  {-# INLINE basicUnsafeIndexM #-}
  elemseq _ = seq

-- | The size of that many elements.
inBytes :: forall a. Storable a => ForeignPtr a -> Int -> Int
inBytes _ count = count * sizeOf (undefined :: a)
{-# INLINE inBytes #-}

instance NFData (Vector a) where rnf = rwhnf
instance NFData (MVector s a) where rnf = rwhnf
instance NFData1 Vector where liftRnf _ = rwhnf
instance NFData1 (MVector s) where liftRnf _ = rwhnf

#define ELEMENT(a) Storable a
#define NAME "Data.Vector.Storable.Vector"
#include "../Specialised/Instances.inc"
