-- | What a 'StorableArray' is made of.
module Data.Array.Storable.Internals
  ( StorableArray (..), withStorableArray, touchStorableArray, unsafeForeignPtrToStorableArray
  ) where

import Control.Monad (forM_)
import Data.Array.Base
import Data.Ix (Ix)
import Foreign.Ptr (Ptr)
import Foreign.Storable
import GHC.ForeignPtr

-- | The bounds, the size and the address.
data StorableArray i e = StorableArray !i !i !Int !(ForeignPtr e)

instance Storable e => MArray StorableArray e IO where
  getBounds (StorableArray low high _ _) = pure (low, high)
  getNumElements (StorableArray _ _ count _) = pure count
  newArray limits value = newArray_ limits >>= \a -> a <$ forM_ [0 .. safeRangeSize limits - 1] (\i -> unsafeWrite a i value)
  newArray_ = unsafeNewArray_
  unsafeNewArray_ limits = mallocForeignPtrArray (safeRangeSize limits) >>= (`unsafeForeignPtrToStorableArray` limits)
  unsafeRead (StorableArray _ _ _ owned) i = unsafeWithForeignPtr owned (`peekElemOff` i)
  unsafeWrite (StorableArray _ _ _ owned) i value = unsafeWithForeignPtr owned (\start -> pokeElemOff start i value)

-- | Gives an action the address of the elements.
withStorableArray :: StorableArray i e -> (Ptr e -> IO a) -> IO a
withStorableArray (StorableArray _ _ _ owned) = withForeignPtr owned

-- | Keeps the address valid until here.
touchStorableArray :: StorableArray i e -> IO ()
touchStorableArray (StorableArray _ _ _ owned) = touchForeignPtr owned

-- | The array with those bounds at an address.
unsafeForeignPtrToStorableArray :: Ix i => ForeignPtr e -> (i, i) -> IO (StorableArray i e)
unsafeForeignPtrToStorableArray owned limits@(low, high) = pure (StorableArray low high (safeRangeSize limits) owned)
