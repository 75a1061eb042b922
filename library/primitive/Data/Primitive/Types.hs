{-# LANGUAGE CPP, MagicHash, UnboxedTuples #-}

-- | Values that can be kept in byte arrays.
module Data.Primitive.Types
  ( Prim (..), sizeOf, alignment, defaultSetByteArray#, defaultSetOffAddr#, PrimStorable (..), Ptr (..)
  ) where

import Data.Functor.Const
import Data.Functor.Identity
import qualified Data.Monoid as Monoid
import Data.Ord (Down (..))
import qualified Data.Semigroup as Semigroup
import Foreign.C.Types
import qualified Foreign.Storable as Storable
import GHC.Base hiding (setByteArray#)
import GHC.IO (primitive_)
import GHC.Ptr
import GHC.Sized

-- The macro brackets its type, which may be an application.
{- HLINT ignore "Redundant bracket" -}

-- | Types of a fixed size. Offsets and lengths count elements, and nothing checks them.
class Prim a where
  sizeOf#, alignment# :: a -> Int#
  indexByteArray# :: ByteArray# -> Int# -> a
  readByteArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, a #)
  writeByteArray# :: MutableByteArray# s -> Int# -> a -> State# s -> State# s
  setByteArray# :: MutableByteArray# s -> Int# -> Int# -> a -> State# s -> State# s
  setByteArray# = defaultSetByteArray#
  indexOffAddr# :: Addr# -> Int# -> a
  readOffAddr# :: Addr# -> Int# -> State# s -> (# State# s, a #)
  writeOffAddr# :: Addr# -> Int# -> a -> State# s -> State# s
  setOffAddr# :: Addr# -> Int# -> Int# -> a -> State# s -> State# s
  setOffAddr# = defaultSetOffAddr#

-- | In bytes. The argument is not evaluated.
sizeOf, alignment :: Prim a => a -> Int
sizeOf value = I# (sizeOf# value)
alignment value = I# (alignment# value)

-- | Writes a value at each of that many places from an offset.
defaultSetByteArray# :: Prim a => MutableByteArray# s -> Int# -> Int# -> a -> State# s -> State# s
defaultSetByteArray# bytes offset count value = repeatedly (\i -> writeByteArray# bytes i value) offset count
{-# INLINE defaultSetByteArray# #-}

-- | 'defaultSetByteArray#' at an address.
defaultSetOffAddr# :: Prim a => Addr# -> Int# -> Int# -> a -> State# s -> State# s
defaultSetOffAddr# address offset count value = repeatedly (\i -> writeOffAddr# address i value) offset count
{-# INLINE defaultSetOffAddr# #-}

repeatedly :: (Int# -> State# s -> State# s) -> Int# -> Int# -> State# s -> State# s
repeatedly write offset count = go offset
  where
    go i s = if isTrue# (i <# offset +# count) then go (i +# 1#) (write i s) else s
{-# INLINE repeatedly #-}

#define PRIM(T, BOX, SIZE, INDEX, READ, WRITE, INDEX_AT, READ_AT, WRITE_AT) \
instance Prim (T) where \
  { sizeOf# _ = SIZE; alignment# _ = SIZE \
  ; indexByteArray# bytes i = BOX (INDEX bytes i); indexOffAddr# address i = BOX (INDEX_AT address i) \
  ; readByteArray# bytes i s = case READ bytes i s of { (# t, x #) -> (# t, BOX x #) } \
  ; readOffAddr# address i s = case READ_AT address i s of { (# t, x #) -> (# t, BOX x #) } \
  ; writeByteArray# bytes i (BOX x) = WRITE bytes i x; writeOffAddr# address i (BOX x) = WRITE_AT address i x }

PRIM(Char, C#, 4#, indexWideCharArray#, readWideCharArray#, writeWideCharArray#,
  indexWideCharOffAddr#, readWideCharOffAddr#, writeWideCharOffAddr#)
PRIM(Int, I#, 8#, indexIntArray#, readIntArray#, writeIntArray#,
  indexIntOffAddr#, readIntOffAddr#, writeIntOffAddr#)
PRIM(Word, W#, 8#, indexWordArray#, readWordArray#, writeWordArray#,
  indexWordOffAddr#, readWordOffAddr#, writeWordOffAddr#)
PRIM(Float, F#, 4#, indexFloatArray#, readFloatArray#, writeFloatArray#,
  indexFloatOffAddr#, readFloatOffAddr#, writeFloatOffAddr#)
PRIM(Double, D#, 8#, indexDoubleArray#, readDoubleArray#, writeDoubleArray#,
  indexDoubleOffAddr#, readDoubleOffAddr#, writeDoubleOffAddr#)
PRIM(Int8, I8#, 1#, indexInt8Array#, readInt8Array#, writeInt8Array#,
  indexInt8OffAddr#, readInt8OffAddr#, writeInt8OffAddr#)
PRIM(Int16, I16#, 2#, indexInt16Array#, readInt16Array#, writeInt16Array#,
  indexInt16OffAddr#, readInt16OffAddr#, writeInt16OffAddr#)
PRIM(Int32, I32#, 4#, indexInt32Array#, readInt32Array#, writeInt32Array#,
  indexInt32OffAddr#, readInt32OffAddr#, writeInt32OffAddr#)
PRIM(Int64, I64#, 8#, indexInt64Array#, readInt64Array#, writeInt64Array#,
  indexInt64OffAddr#, readInt64OffAddr#, writeInt64OffAddr#)
PRIM(Word8, W8#, 1#, indexWord8Array#, readWord8Array#, writeWord8Array#,
  indexWord8OffAddr#, readWord8OffAddr#, writeWord8OffAddr#)
PRIM(Word16, W16#, 2#, indexWord16Array#, readWord16Array#, writeWord16Array#,
  indexWord16OffAddr#, readWord16OffAddr#, writeWord16OffAddr#)
PRIM(Word32, W32#, 4#, indexWord32Array#, readWord32Array#, writeWord32Array#,
  indexWord32OffAddr#, readWord32OffAddr#, writeWord32OffAddr#)
PRIM(Word64, W64#, 8#, indexWord64Array#, readWord64Array#, writeWord64Array#,
  indexWord64OffAddr#, readWord64OffAddr#, writeWord64OffAddr#)
PRIM(Ptr a, Ptr, 8#, indexAddrArray#, readAddrArray#, writeAddrArray#,
  indexAddrOffAddr#, readAddrOffAddr#, writeAddrOffAddr#)
PRIM(FunPtr a, FunPtr, 8#, indexAddrArray#, readAddrArray#, writeAddrArray#,
  indexAddrOffAddr#, readAddrOffAddr#, writeAddrOffAddr#)

deriving instance Prim CChar
deriving instance Prim CSChar
deriving instance Prim CUChar
deriving instance Prim CShort
deriving instance Prim CUShort
deriving instance Prim CInt
deriving instance Prim CUInt
deriving instance Prim CLong
deriving instance Prim CULong
deriving instance Prim CLLong
deriving instance Prim CULLong
deriving instance Prim CSize
deriving instance Prim CPtrdiff
deriving instance Prim CBool
deriving instance Prim CFloat
deriving instance Prim CDouble
deriving instance Prim a => Prim (Const a b)
deriving instance Prim a => Prim (Identity a)
deriving instance Prim a => Prim (Down a)
deriving instance Prim a => Prim (Monoid.Sum a)
deriving instance Prim a => Prim (Monoid.Product a)
deriving instance Prim a => Prim (Monoid.Dual a)
deriving instance Prim a => Prim (Semigroup.First a)
deriving instance Prim a => Prim (Semigroup.Last a)
deriving instance Prim a => Prim (Semigroup.Min a)
deriving instance Prim a => Prim (Semigroup.Max a)

-- | Gives a 'Prim' type an instance of @Storable@.
newtype PrimStorable a = PrimStorable {getPrimStorable :: a}

instance Prim a => Storable.Storable (PrimStorable a) where
  sizeOf _ = sizeOf (undefined :: a)
  alignment _ = alignment (undefined :: a)
  peekElemOff (Ptr address) (I# i) = PrimStorable <$> IO (readOffAddr# address i)
  pokeElemOff (Ptr address) (I# i) (PrimStorable value) = primitive_ (writeOffAddr# address i value)
