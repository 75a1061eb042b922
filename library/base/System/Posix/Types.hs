{-# LANGUAGE CPP, DerivingStrategies #-}

-- | The types of POSIX on 64-bit Linux.
module System.Posix.Types where

import Data.Bits
import Data.Int
import Data.Ix
import Data.Word
import Foreign.C.Types
import Foreign.Storable

#define INTEGRAL(T, HELD) \
newtype T = T HELD \
  deriving newtype (Eq, Ord, Read, Show, Enum, Num, Real, Storable, Bounded, Integral, Ix, Bits, FiniteBits)

INTEGRAL(Fd, CInt)
INTEGRAL(CDev, Word64)
INTEGRAL(CIno, Word64)
INTEGRAL(CMode, Word32)
INTEGRAL(COff, Int64)
INTEGRAL(CPid, Int32)
INTEGRAL(CSsize, Int64)
INTEGRAL(CGid, Word32)
INTEGRAL(CUid, Word32)
INTEGRAL(CNlink, Word64)
INTEGRAL(CCc, Word8)
INTEGRAL(CSpeed, Word32)
INTEGRAL(CTcflag, Word32)
INTEGRAL(CRLim, Word64)
INTEGRAL(CBlkSize, Int64)
INTEGRAL(CBlkCnt, Int64)
INTEGRAL(CClockId, Int32)
INTEGRAL(CFsBlkCnt, Word64)
INTEGRAL(CFsFilCnt, Word64)
INTEGRAL(CId, Word32)
INTEGRAL(CKey, Int32)
INTEGRAL(CSocklen, Word32)
INTEGRAL(CNfds, Word64)

newtype CTimer = CTimer CUIntPtr
  deriving newtype (Eq, Ord, Show, Storable)

type ByteCount = CSize
type ClockTick = CClock
type DeviceID = CDev
type EpochTime = CTime
type FileID = CIno
type FileMode = CMode
type FileOffset = COff
type GroupID = CGid
type Limit = CLong
type LinkCount = CNlink
type ProcessGroupID = CPid
type ProcessID = CPid
type UserID = CUid
