{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Machine addresses.
module GHC.Ptr
  ( Ptr (..), FunPtr (..), nullPtr, castPtr, plusPtr, alignPtr, minusPtr
  , nullFunPtr, castFunPtr, castFunPtrToPtr, castPtrToFunPtr
  ) where

import GHC.Base
import GHC.Num
import GHC.Real
import GHC.Show

-- | The address of a value outside the heap, or in a pinned array.
data Ptr a = Ptr Addr#

-- | The address of a C function.
data FunPtr a = FunPtr Addr#

address :: Ptr a -> Word
address (Ptr a) = W# (int2Word# (addr2Int# a))

instance Eq (Ptr a) where
  a == b = address a == address b

instance Ord (Ptr a) where
  compare a b = compare (address a) (address b)

instance Show (Ptr a) where
  showsPrec _ pointer = showString "0x" . digits (16 :: Int) (address pointer)
    where
      digits 0 _ = id
      digits count n = digits (count - 1) (n `quot` 16) . showChar (intToDigit (fromIntegral (n `rem` 16)))

instance Eq (FunPtr a) where
  a == b = castFunPtrToPtr a == castFunPtrToPtr b

instance Ord (FunPtr a) where
  compare a b = compare (castFunPtrToPtr a) (castFunPtrToPtr b)

instance Show (FunPtr a) where
  showsPrec precedence = showsPrec precedence . castFunPtrToPtr

-- | The address of nothing.
nullPtr :: Ptr a
nullPtr = Ptr nullAddr#

-- | The same address at another type.
castPtr :: Ptr a -> Ptr b
castPtr (Ptr a) = Ptr a

-- | The address that many bytes further on.
plusPtr :: Ptr a -> Int -> Ptr b
plusPtr (Ptr a) (I# offset) = Ptr (plusAddr# a offset)

-- | The next address that is a multiple of the alignment.
alignPtr :: Ptr a -> Int -> Ptr a
alignPtr pointer alignment = pointer `plusPtr` (minusPtr nullPtr pointer `mod` alignment)

-- | The distance in bytes from the second address to the first.
minusPtr :: Ptr a -> Ptr b -> Int
minusPtr (Ptr a) (Ptr b) = I# (addr2Int# a -# addr2Int# b)

-- | The address of no function.
nullFunPtr :: FunPtr a
nullFunPtr = FunPtr nullAddr#

-- | The same address at another type.
castFunPtr :: FunPtr a -> FunPtr b
castFunPtr (FunPtr a) = FunPtr a

-- | A function's address as a data pointer.
castFunPtrToPtr :: FunPtr a -> Ptr b
castFunPtrToPtr (FunPtr a) = Ptr a

-- | A data pointer as a function's address.
castPtrToFunPtr :: Ptr a -> FunPtr b
castPtrToFunPtr (Ptr a) = FunPtr a
