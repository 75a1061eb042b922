{-# LANGUAGE CPP, MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Values that can be kept in raw memory.
module Foreign.Storable (Storable (..)) where

import Data.Functor
import Data.Functor.Const
import Data.Functor.Identity
import Data.Ord
import GHC.Base
import GHC.IO
import GHC.Num
import GHC.Ptr
import GHC.Real
import GHC.Sized

-- The macro brackets its type, which may be an application.
{- HLINT ignore "Redundant bracket" -}

-- | Types with a fixed size and alignment in bytes. Neither 'sizeOf' nor 'alignment' evaluates its argument.
class Storable a where
  {-# MINIMAL sizeOf, alignment, (peek | peekElemOff | peekByteOff), (poke | pokeElemOff | pokeByteOff) #-}
  sizeOf, alignment :: a -> Int

  peekElemOff :: Ptr a -> Int -> IO a
  peekElemOff pointer i = peekByteOff pointer (i * sizeOf (undefined :: a))

  pokeElemOff :: Ptr a -> Int -> a -> IO ()
  pokeElemOff pointer i x = pokeByteOff pointer (i * sizeOf x) x

  peekByteOff :: Ptr b -> Int -> IO a
  peekByteOff pointer offset = peek (pointer `plusPtr` offset)

  pokeByteOff :: Ptr b -> Int -> a -> IO ()
  pokeByteOff pointer offset = poke (pointer `plusPtr` offset)

  peek :: Ptr a -> IO a
  peek pointer = peekElemOff pointer 0

  poke :: Ptr a -> a -> IO ()
  poke pointer = pokeElemOff pointer 0

#define STORABLE(T, BOX, SIZE, READ, WRITE) \
instance Storable (T) where \
  { sizeOf _ = SIZE; alignment _ = SIZE \
  ; peekElemOff (Ptr address) (I# i) = IO (\s -> case READ address i s of { (# t, x #) -> (# t, BOX x #) }) \
  ; pokeElemOff (Ptr address) (I# i) (BOX x) = primitive_ (WRITE address i x) }

STORABLE(Char, C#, 4, readWideCharOffAddr#, writeWideCharOffAddr#)
STORABLE(Int, I#, 8, readIntOffAddr#, writeIntOffAddr#)
STORABLE(Int8, I8#, 1, readInt8OffAddr#, writeInt8OffAddr#)
STORABLE(Int16, I16#, 2, readInt16OffAddr#, writeInt16OffAddr#)
STORABLE(Int32, I32#, 4, readInt32OffAddr#, writeInt32OffAddr#)
STORABLE(Int64, I64#, 8, readInt64OffAddr#, writeInt64OffAddr#)
STORABLE(Word, W#, 8, readWordOffAddr#, writeWordOffAddr#)
STORABLE(Word8, W8#, 1, readWord8OffAddr#, writeWord8OffAddr#)
STORABLE(Word16, W16#, 2, readWord16OffAddr#, writeWord16OffAddr#)
STORABLE(Word32, W32#, 4, readWord32OffAddr#, writeWord32OffAddr#)
STORABLE(Word64, W64#, 8, readWord64OffAddr#, writeWord64OffAddr#)
STORABLE(Float, F#, 4, readFloatOffAddr#, writeFloatOffAddr#)
STORABLE(Double, D#, 8, readDoubleOffAddr#, writeDoubleOffAddr#)
STORABLE(Ptr a, Ptr, 8, readAddrOffAddr#, writeAddrOffAddr#)
STORABLE(FunPtr a, FunPtr, 8, readAddrOffAddr#, writeAddrOffAddr#)

instance Storable () where
  sizeOf _ = 0
  alignment _ = 1
  peek _ = pure ()
  poke _ _ = pure ()

instance Storable Bool where
  sizeOf _ = 4
  alignment _ = 4
  peek pointer = (/= (0 :: Int32)) <$> peek (castPtr pointer)
  poke pointer x = poke (castPtr pointer) (if x then 1 else 0 :: Int32)

deriving instance Storable a => Storable (Identity a)
deriving instance Storable a => Storable (Const a b)
deriving instance Storable a => Storable (Down a)

instance (Storable a, Integral a) => Storable (Ratio a) where
  sizeOf _ = 2 * sizeOf (undefined :: a)
  alignment _ = alignment (undefined :: a)
  peek pointer = liftA2 (%) (peek (castPtr pointer)) (peekElemOff (castPtr pointer) 1)
  poke pointer (a :% b) = poke (castPtr pointer) a >> pokeElemOff (castPtr pointer) 1 b
