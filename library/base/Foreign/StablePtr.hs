{-# LANGUAGE MagicHash #-}

-- | Names for Haskell values that C can hold.
module Foreign.StablePtr
  ( StablePtr, newStablePtr, deRefStablePtr, freeStablePtr, castStablePtrToPtr, castPtrToStablePtr
  ) where

import Control.Concurrent.MVar
import Control.Monad
import Foreign.Storable
import GHC.Arr
import GHC.Base (Any, RealWorld, unsafeCoerce#)
import GHC.IO
import GHC.Ptr

-- | Keeps a value alive until it is freed. It is the number of a slot, from 1 on.
newtype StablePtr a = StablePtr (Ptr ())
  deriving (Eq, Storable)

-- | The slots, and the numbers of those that are free.
data Table = Table !(STArray RealWorld Int Any) [Int]

table :: MVar Table
table = unsafePerformIO (stToIO (newSTArray (1, 1) freed) >>= \slots -> newMVar (Table slots [1]))
{-# NOINLINE table #-}

freed :: Any
freed = errorWithoutStackTrace "deRefStablePtr: the pointer was freed"

-- | A name for a value.
newStablePtr :: a -> IO (StablePtr a)
newStablePtr x = modifyMVar table (stToIO . claim)
  where
    claim (Table slots (slot : free)) =
      (Table slots free, StablePtr (nullPtr `plusPtr` slot)) <$ writeSTArray slots slot (unsafeCoerce# x)
    claim (Table slots []) = do
      let count = numElementsSTArray slots
      larger <- newSTArray (1, 2 * count) freed
      forM_ [1 .. count] (\slot -> readSTArray slots slot >>= writeSTArray larger slot)
      claim (Table larger [count + 1 .. 2 * count])

-- | The value of a name.
deRefStablePtr :: StablePtr a -> IO a
deRefStablePtr (StablePtr slot) =
  withMVar table (\(Table slots _) -> unsafeCoerce# (readSTArray slots (slot `minusPtr` nullPtr)))

-- | Gives a name up.
freeStablePtr :: StablePtr a -> IO ()
freeStablePtr (StablePtr name) = when (slot /= 0) $
  modifyMVar_ table (\(Table slots free) -> Table slots (slot : free) <$ stToIO (writeSTArray slots slot freed))
  where
    slot = name `minusPtr` nullPtr

-- | A name as an address, which points to nothing.
castStablePtrToPtr :: StablePtr a -> Ptr ()
castStablePtrToPtr (StablePtr name) = name

-- | The inverse of 'castStablePtrToPtr'.
castPtrToStablePtr :: Ptr () -> StablePtr a
castPtrToStablePtr = StablePtr
