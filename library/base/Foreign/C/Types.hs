{-# LANGUAGE CPP, NoImplicitPrelude #-}

-- | The numeric types of C on 64-bit Linux.
module Foreign.C.Types
  ( CChar (..), CSChar (..), CUChar (..), CShort (..), CUShort (..), CInt (..), CUInt (..), CLong (..), CULong (..)
  , CPtrdiff (..), CSize (..), CWchar (..), CSigAtomic (..), CLLong (..), CULLong (..), CBool (..)
  , CIntPtr (..), CUIntPtr (..), CIntMax (..), CUIntMax (..), CClock (..), CTime (..), CUSeconds (..), CSUSeconds (..)
  , CFloat (..), CDouble (..), CFile, CFpos, CJmpBuf
  ) where

import Data.Bits
import Data.Int
import Data.Ix
import Data.Word
import Foreign.Storable
import GHC.Base
import GHC.Enum
import GHC.Float
import GHC.Num
import GHC.Read
import GHC.Real
import GHC.Show

#define TRANSPARENT(T) \
instance Show T where { showsPrec precedence (T x) = showsPrec precedence x }; \
instance Read T where { readPrec = fmap T readPrec; readListPrec = readListPrecDefault }

#define ARITHMETIC(T, HELD) newtype T = T HELD deriving (Eq, Ord, Enum, Num, Real, Storable); TRANSPARENT(T)

#define INTEGRAL(T, HELD) \
newtype T = T HELD deriving (Eq, Ord, Enum, Num, Real, Storable, Bounded, Integral, Ix, Bits, FiniteBits); \
TRANSPARENT(T)

#define FLOATING(T, HELD) \
newtype T = T HELD deriving (Eq, Ord, Enum, Num, Real, Storable, Fractional, Floating, RealFrac, RealFloat); \
TRANSPARENT(T)

INTEGRAL(CChar, Int8)
INTEGRAL(CSChar, Int8)
INTEGRAL(CUChar, Word8)
INTEGRAL(CShort, Int16)
INTEGRAL(CUShort, Word16)
INTEGRAL(CInt, Int32)
INTEGRAL(CUInt, Word32)
INTEGRAL(CLong, Int64)
INTEGRAL(CULong, Word64)
INTEGRAL(CPtrdiff, Int64)
INTEGRAL(CSize, Word64)
INTEGRAL(CWchar, Int32)
INTEGRAL(CSigAtomic, Int32)
INTEGRAL(CLLong, Int64)
INTEGRAL(CULLong, Word64)
INTEGRAL(CBool, Word8)
INTEGRAL(CIntPtr, Int64)
INTEGRAL(CUIntPtr, Word64)
INTEGRAL(CIntMax, Int64)
INTEGRAL(CUIntMax, Word64)
ARITHMETIC(CClock, Int64)
ARITHMETIC(CTime, Int64)
ARITHMETIC(CUSeconds, Word32)
ARITHMETIC(CSUSeconds, Int64)
FLOATING(CFloat, Float)
FLOATING(CDouble, Double)

-- | Types that are only pointed to.
data CFile
data CFpos
data CJmpBuf
