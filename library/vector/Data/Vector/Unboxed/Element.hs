{-# LANGUAGE MagicHash #-}
{-# LANGUAGE UnboxedTuples #-}

-- | How values lie in the bytes of an unboxed vector.
module Data.Vector.Unboxed.Element (Unbox (..), Width (..)) where

import Data.Bits ((.&.))
import Data.Complex (Complex (..))
import GHC.Exts
import GHC.Int (Int16 (..), Int32 (..), Int64 (..), Int8 (..))
import GHC.ST (ST (..))
import GHC.Word (Word16 (..), Word32 (..), Word64 (..), Word8 (..))

-- | How many bytes a value takes.
newtype Width a = Width Int

-- | Types of a fixed size. Offsets count bytes.
class Unbox a where
  width :: Width a
  indexAt :: ByteArray# -> Int -> a
  readAt :: MutableByteArray# s -> Int -> ST s a
  writeAt :: MutableByteArray# s -> Int -> a -> ST s ()

-- | An offset as an index of elements whose size is that power of two.
per :: Int# -> Int -> Int#
per power (I# offset) = uncheckedIShiftRL# offset power
{-# INLINE per #-}

effect :: (State# s -> State# s) -> ST s ()
effect change = ST (\s -> case change s of t -> (# t, () #))
{-# INLINE effect #-}

instance Unbox Int where
  width = Width 8
  indexAt bytes at = I# (indexIntArray# bytes (per 3# at))
  readAt bytes at = ST (\s -> case readIntArray# bytes (per 3# at) s of (# t, x #) -> (# t, I# x #))
  writeAt bytes at (I# x) = effect (writeIntArray# bytes (per 3# at) x)

instance Unbox Word where
  width = Width 8
  indexAt bytes at = W# (indexWordArray# bytes (per 3# at))
  readAt bytes at = ST (\s -> case readWordArray# bytes (per 3# at) s of (# t, x #) -> (# t, W# x #))
  writeAt bytes at (W# x) = effect (writeWordArray# bytes (per 3# at) x)

instance Unbox Double where
  width = Width 8
  indexAt bytes at = D# (indexDoubleArray# bytes (per 3# at))
  readAt bytes at = ST (\s -> case readDoubleArray# bytes (per 3# at) s of (# t, x #) -> (# t, D# x #))
  writeAt bytes at (D# x) = effect (writeDoubleArray# bytes (per 3# at) x)

instance Unbox Float where
  width = Width 4
  indexAt bytes at = F# (indexFloatArray# bytes (per 2# at))
  readAt bytes at = ST (\s -> case readFloatArray# bytes (per 2# at) s of (# t, x #) -> (# t, F# x #))
  writeAt bytes at (F# x) = effect (writeFloatArray# bytes (per 2# at) x)

instance Unbox Char where
  width = Width 4
  indexAt bytes at = C# (indexWideCharArray# bytes (per 2# at))
  readAt bytes at = ST (\s -> case readWideCharArray# bytes (per 2# at) s of (# t, x #) -> (# t, C# x #))
  writeAt bytes at (C# x) = effect (writeWideCharArray# bytes (per 2# at) x)

instance Unbox Int8 where
  width = Width 1
  indexAt bytes at = I8# (indexInt8Array# bytes (per 0# at))
  readAt bytes at = ST (\s -> case readInt8Array# bytes (per 0# at) s of (# t, x #) -> (# t, I8# x #))
  writeAt bytes at (I8# x) = effect (writeInt8Array# bytes (per 0# at) x)

instance Unbox Int16 where
  width = Width 2
  indexAt bytes at = I16# (indexInt16Array# bytes (per 1# at))
  readAt bytes at = ST (\s -> case readInt16Array# bytes (per 1# at) s of (# t, x #) -> (# t, I16# x #))
  writeAt bytes at (I16# x) = effect (writeInt16Array# bytes (per 1# at) x)

instance Unbox Int32 where
  width = Width 4
  indexAt bytes at = I32# (indexInt32Array# bytes (per 2# at))
  readAt bytes at = ST (\s -> case readInt32Array# bytes (per 2# at) s of (# t, x #) -> (# t, I32# x #))
  writeAt bytes at (I32# x) = effect (writeInt32Array# bytes (per 2# at) x)

instance Unbox Int64 where
  width = Width 8
  indexAt bytes at = I64# (indexInt64Array# bytes (per 3# at))
  readAt bytes at = ST (\s -> case readInt64Array# bytes (per 3# at) s of (# t, x #) -> (# t, I64# x #))
  writeAt bytes at (I64# x) = effect (writeInt64Array# bytes (per 3# at) x)

instance Unbox Word8 where
  width = Width 1
  indexAt bytes at = W8# (indexWord8Array# bytes (per 0# at))
  readAt bytes at = ST (\s -> case readWord8Array# bytes (per 0# at) s of (# t, x #) -> (# t, W8# x #))
  writeAt bytes at (W8# x) = effect (writeWord8Array# bytes (per 0# at) x)

instance Unbox Word16 where
  width = Width 2
  indexAt bytes at = W16# (indexWord16Array# bytes (per 1# at))
  readAt bytes at = ST (\s -> case readWord16Array# bytes (per 1# at) s of (# t, x #) -> (# t, W16# x #))
  writeAt bytes at (W16# x) = effect (writeWord16Array# bytes (per 1# at) x)

instance Unbox Word32 where
  width = Width 4
  indexAt bytes at = W32# (indexWord32Array# bytes (per 2# at))
  readAt bytes at = ST (\s -> case readWord32Array# bytes (per 2# at) s of (# t, x #) -> (# t, W32# x #))
  writeAt bytes at (W32# x) = effect (writeWord32Array# bytes (per 2# at) x)

instance Unbox Word64 where
  width = Width 8
  indexAt bytes at = W64# (indexWord64Array# bytes (per 3# at))
  readAt bytes at = ST (\s -> case readWord64Array# bytes (per 3# at) s of (# t, x #) -> (# t, W64# x #))
  writeAt bytes at (W64# x) = effect (writeWord64Array# bytes (per 3# at) x)

instance Unbox () where
  width = Width 0
  indexAt _ _ = ()
  readAt _ _ = pure ()
  writeAt _ _ () = pure ()

instance Unbox Bool where
  width = Width 1
  indexAt bytes at = indexAt bytes at /= (0 :: Word8)
  readAt bytes at = readAt bytes at >>= \byte -> pure $! byte /= (0 :: Word8)
  writeAt bytes at x = writeAt bytes at (if x then 1 else 0 :: Word8)

-- | The room for a part of a tuple: whole words, so that every part is aligned.
padded :: Width a -> Int
padded (Width size) = (size + 7) .&. (-8)
{-# INLINE padded #-}

instance (Unbox a, Unbox b) => Unbox (a, b) where
  width = Width (padded (width :: Width a) + padded (width :: Width b))
  {-# INLINE width #-}
  indexAt bytes at = ((,) $! indexAt bytes at) $! indexAt bytes (at + padded (width :: Width a))
  {-# INLINE indexAt #-}
  readAt bytes at = (,) <$> readAt bytes at <*> readAt bytes (at + padded (width :: Width a))
  {-# INLINE readAt #-}
  writeAt bytes at (a, b) = writeAt bytes at a >> writeAt bytes (at + padded (width :: Width a)) b
  {-# INLINE writeAt #-}

instance Unbox a => Unbox (Complex a) where
  width = Width (padded (width :: Width (a, a)))
  indexAt bytes at = case indexAt bytes at of (x, y) -> x :+ y
  readAt bytes at = readAt bytes at >>= \(x, y) -> pure $! x :+ y
  writeAt bytes at (x :+ y) = writeAt bytes at (x, y)

instance (Unbox a, Unbox b, Unbox c) => Unbox (a, b, c) where
  width = Width (padded (width :: Width (a, (b, c))))
  indexAt bytes at = case indexAt bytes at of (a, (b, c)) -> (a, b, c)
  readAt bytes at = readAt bytes at >>= \(a, (b, c)) -> pure (a, b, c)
  writeAt bytes at (a, b, c) = writeAt bytes at (a, (b, c))

instance (Unbox a, Unbox b, Unbox c, Unbox d) => Unbox (a, b, c, d) where
  width = Width (padded (width :: Width (a, (b, c, d))))
  indexAt bytes at = case indexAt bytes at of (a, (b, c, d)) -> (a, b, c, d)
  readAt bytes at = readAt bytes at >>= \(a, (b, c, d)) -> pure (a, b, c, d)
  writeAt bytes at (a, b, c, d) = writeAt bytes at (a, (b, c, d))

instance (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e) => Unbox (a, b, c, d, e) where
  width = Width (padded (width :: Width (a, (b, c, d, e))))
  indexAt bytes at = case indexAt bytes at of (a, (b, c, d, e)) -> (a, b, c, d, e)
  readAt bytes at = readAt bytes at >>= \(a, (b, c, d, e)) -> pure (a, b, c, d, e)
  writeAt bytes at (a, b, c, d, e) = writeAt bytes at (a, (b, c, d, e))
