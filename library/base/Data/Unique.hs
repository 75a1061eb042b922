-- | Values that are all different.
module Data.Unique (Unique, newUnique, hashUnique) where

import GHC.IO
import GHC.IORef

-- | Later ones are greater.
newtype Unique = Unique Int
  deriving (Eq, Ord)

issued :: IORef Int
issued = unsafePerformIO (newIORef 0)
{-# NOINLINE issued #-}

-- | A value unlike any before it.
newUnique :: IO Unique
newUnique = atomicModifyIORef' issued (\count -> (count + 1, Unique (count + 1)))

-- | A number for a value.
hashUnique :: Unique -> Int
hashUnique (Unique number) = number
