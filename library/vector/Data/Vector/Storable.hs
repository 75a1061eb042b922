-- | Arrays of 'Storable' elements, which C can read. Import this module qualified.
module Data.Vector.Storable
  ( Vector, MVector (..), Storable, module Functions, convert, isSameVector, unsafeCast, unsafeWith
  , unsafeFromForeignPtr, unsafeFromForeignPtr0, unsafeToForeignPtr, unsafeToForeignPtr0
  ) where

import Data.Vector.Generic (convert)
import Data.Vector.Storable.Base
import Data.Vector.Storable.Functions as Functions hiding (Element)
import qualified Data.Vector.Storable.Mutable as Mutable
import Foreign (ForeignPtr, Ptr, Storable, withForeignPtr)
import Prelude (Bool, IO, Int, (&&), (+), (==))

-- | Whether the two have the same address and length.
isSameVector :: Storable a => Vector a -> Vector a -> Bool
isSameVector (Vector m a) (Vector n b) = m == n && a == b

-- | O(1). The same bytes as elements of another type, as many as fit.
unsafeCast :: (Storable a, Storable b) => Vector a -> Vector b
unsafeCast (Vector count owned) = case Mutable.unsafeCast (MVector count owned) of MVector n cast -> Vector n cast

-- | O(1). The elements at an address, from an offset and of a length.
unsafeFromForeignPtr :: Storable a => ForeignPtr a -> Int -> Int -> Vector a
unsafeFromForeignPtr owned offset count = unsafeDrop offset (Vector (offset + count) owned)

-- | O(1). That many elements at an address.
unsafeFromForeignPtr0 :: Storable a => ForeignPtr a -> Int -> Vector a
unsafeFromForeignPtr0 owned count = Vector count owned

-- | O(1). The address, the offset and the length.
unsafeToForeignPtr :: Storable a => Vector a -> (ForeignPtr a, Int, Int)
unsafeToForeignPtr (Vector count owned) = (owned, 0, count)

-- | O(1). The address and the length.
unsafeToForeignPtr0 :: Storable a => Vector a -> (ForeignPtr a, Int)
unsafeToForeignPtr0 (Vector count owned) = (owned, count)

-- | Gives an action the address of the elements.
unsafeWith :: Storable a => Vector a -> (Ptr a -> IO b) -> IO b
unsafeWith (Vector _ owned) = withForeignPtr owned
