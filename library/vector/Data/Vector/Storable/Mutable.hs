-- | Mutable arrays of 'Storable' elements, which C can read and write. Import this module qualified.
module Data.Vector.Storable.Mutable
  ( MVector (..), Storable, PrimMonad, PrimState, RealWorld, module Functions, unsafeCast, unsafeWith
  , unsafeFromForeignPtr, unsafeFromForeignPtr0, unsafeToForeignPtr, unsafeToForeignPtr0
  ) where

import Control.Monad.Primitive
import Data.Vector.Storable.Base
import Data.Vector.Storable.MutableFunctions as Functions hiding (Element)
import Foreign (ForeignPtr, Ptr, Storable (..), castForeignPtr, withForeignPtr)
import Prelude (IO, Int, quot, undefined, (*), (+))

-- | O(1). The same bytes as elements of another type, as many as fit.
unsafeCast :: forall a b s. (Storable a, Storable b) => MVector s a -> MVector s b
unsafeCast (MVector count owned) =
  MVector (count * sizeOf (undefined :: a) `quot` sizeOf (undefined :: b)) (castForeignPtr owned)

-- | O(1). The elements at an address, from an offset and of a length.
unsafeFromForeignPtr :: Storable a => ForeignPtr a -> Int -> Int -> MVector s a
unsafeFromForeignPtr owned offset count = unsafeDrop offset (MVector (offset + count) owned)

-- | O(1). That many elements at an address.
unsafeFromForeignPtr0 :: Storable a => ForeignPtr a -> Int -> MVector s a
unsafeFromForeignPtr0 owned count = MVector count owned

-- | O(1). The address, the offset and the length.
unsafeToForeignPtr :: Storable a => MVector s a -> (ForeignPtr a, Int, Int)
unsafeToForeignPtr (MVector count owned) = (owned, 0, count)

-- | O(1). The address and the length.
unsafeToForeignPtr0 :: Storable a => MVector s a -> (ForeignPtr a, Int)
unsafeToForeignPtr0 (MVector count owned) = (owned, count)

-- | Gives an action the address of the elements.
unsafeWith :: Storable a => IOVector a -> (Ptr a -> IO b) -> IO b
unsafeWith (MVector _ owned) = withForeignPtr owned
