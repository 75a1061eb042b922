{-# LANGUAGE DerivingStrategies, NoImplicitPrelude #-}

-- | Machine addresses.
module Foreign.Ptr
  ( Ptr, nullPtr, castPtr, plusPtr, alignPtr, minusPtr
  , FunPtr, nullFunPtr, castFunPtr, castFunPtrToPtr, castPtrToFunPtr
  , IntPtr (..), ptrToIntPtr, intPtrToPtr, WordPtr (..), ptrToWordPtr, wordPtrToPtr
  ) where

import Data.Bits
import Foreign.Storable
import GHC.Base
import GHC.Enum
import GHC.Ix
import GHC.Num
import GHC.Ptr
import GHC.Read
import GHC.Real
import GHC.Show

-- | An address as a signed number.
newtype IntPtr = IntPtr Int
  deriving (Eq, Ord, Enum, Num, Real, Storable, Bounded, Integral, Ix, Bits, FiniteBits)
  deriving newtype (Read, Show)

-- | An address as an unsigned number.
newtype WordPtr = WordPtr Word
  deriving (Eq, Ord, Enum, Num, Real, Storable, Bounded, Integral, Ix, Bits, FiniteBits)
  deriving newtype (Read, Show)

-- | An address's number.
ptrToIntPtr :: Ptr a -> IntPtr
ptrToIntPtr pointer = IntPtr (pointer `minusPtr` nullPtr)

-- | A number's address.
intPtrToPtr :: IntPtr -> Ptr a
intPtrToPtr (IntPtr n) = nullPtr `plusPtr` n

-- | An address's number.
ptrToWordPtr :: Ptr a -> WordPtr
ptrToWordPtr = fromIntegral . ptrToIntPtr

-- | A number's address.
wordPtrToPtr :: WordPtr -> Ptr a
wordPtrToPtr = intPtrToPtr . fromIntegral
