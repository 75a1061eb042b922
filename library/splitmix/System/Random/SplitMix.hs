-- | The SplitMix generator of Steele, Lea and Flood.
module System.Random.SplitMix
  ( SMGen, mkSMGen, nextWord64, splitSMGen, seedSMGen, seedSMGen', unseedSMGen, initSMGen, newSMGen, nextWord32
  , nextTwoWord32, nextInt, nextDouble, nextFloat, nextInteger, bitmaskWithRejection32, bitmaskWithRejection32'
  , bitmaskWithRejection64, bitmaskWithRejection64'
  ) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Bits
import Data.IORef (IORef, atomicModifyIORef', newIORef)
import Data.Word (Word32, Word64)
import Foreign.Marshal.Alloc (alloca)
import Foreign.Ptr (Ptr)
import Foreign.Storable (peek)
import System.IO.Unsafe (unsafePerformIO)

-- | A counter, and the odd step by which it advances.
data SMGen = SMGen !Word64 !Word64
  deriving (Eq, Read, Show)

instance NFData SMGen where
  rnf = rwhnf

-- | The generator for a seed.
mkSMGen :: Word64 -> SMGen
mkSMGen seed = SMGen (scramble seed) (stepFrom (seed + 0x9e3779b97f4a7c15))

-- | The next 64 bits.
nextWord64 :: SMGen -> (Word64, SMGen)
nextWord64 (SMGen counter step) = let !next = counter + step in (scramble next, SMGen next step)
{-# INLINE nextWord64 #-}

-- | The low half of 'nextWord64'.
nextWord32 :: SMGen -> (Word32, SMGen)
nextWord32 = drawing fromIntegral

-- | The high and the low half of 'nextWord64'.
nextTwoWord32 :: SMGen -> (Word32, Word32, SMGen)
nextTwoWord32 g = case nextWord64 g of (word, later) -> (fromIntegral (word `unsafeShiftR` 32), fromIntegral word, later)

-- | Any 'Int'.
nextInt :: SMGen -> (Int, SMGen)
nextInt = drawing fromIntegral

-- | At least 0, and below 1.
nextDouble :: SMGen -> (Double, SMGen)
nextDouble = drawing (\word -> fromIntegral (word `unsafeShiftR` 11) / 0x20000000000000)

-- | At least 0, and below 1.
nextFloat :: SMGen -> (Float, SMGen)
nextFloat = drawing (\word -> fromIntegral (word `unsafeShiftR` 8 .&. 0xffffff) / 0x1000000)

drawing :: (Word64 -> a) -> SMGen -> (a, SMGen)
drawing f g = case nextWord64 g of (word, later) -> let !a = f word in (a, later)
{-# INLINE drawing #-}

-- | Between two bounds, which are included and may come in either order.
nextInteger :: Integer -> Integer -> SMGen -> (Integer, SMGen)
nextInteger a b g = if a == b then (a, g) else attempt g
  where
    width = abs (a - b)
    (top, lower) = case reverse (takeWhile (/= 0) (iterate (`shiftR` 64) width)) of
      highest : others -> (fromInteger highest :: Word64, others)
      [] -> (0, [])
    attempt start = case foldl extend (drawing (toInteger . (.&. maskFor top)) start) lower of
      (n, later) -> if n > width then attempt later else (min a b + n, later)
    extend (high, now) _ = drawing (\word -> high `shiftL` 64 .|. toInteger word) now

-- | Below a limit, which is not 0.
bitmaskWithRejection32 :: Word32 -> SMGen -> (Word32, SMGen)
bitmaskWithRejection32 0 = errorWithoutStackTrace "bitmaskWithRejection32 0"
bitmaskWithRejection32 limit = bitmaskWithRejection32' (limit - 1)

-- | Below a limit, which is not 0.
bitmaskWithRejection64 :: Word64 -> SMGen -> (Word64, SMGen)
bitmaskWithRejection64 0 = errorWithoutStackTrace "bitmaskWithRejection64 0"
bitmaskWithRejection64 limit = bitmaskWithRejection64' (limit - 1)

-- | Up to a limit.
bitmaskWithRejection32' :: Word32 -> SMGen -> (Word32, SMGen)
bitmaskWithRejection32' limit g =
  case bitmaskWithRejection64' (fromIntegral limit) g of (word, later) -> (fromIntegral word, later)

-- | Up to a limit.
bitmaskWithRejection64' :: Word64 -> SMGen -> (Word64, SMGen)
bitmaskWithRejection64' limit g = case drawing (.&. maskFor limit) g of
  (word, later) -> if word > limit then bitmaskWithRejection64' limit later else (word, later)

maskFor :: Word64 -> Word64
maskFor limit = maxBound `unsafeShiftR` countLeadingZeros (limit .|. 1)

-- | The generator with that counter and step.
seedSMGen :: Word64 -> Word64 -> SMGen
seedSMGen counter step = SMGen counter (step .|. 1)

-- | 'seedSMGen' for a pair.
seedSMGen' :: (Word64, Word64) -> SMGen
seedSMGen' = uncurry seedSMGen

-- | The counter and the step.
unseedSMGen :: SMGen -> (Word64, Word64)
unseedSMGen (SMGen counter step) = (counter, step)

-- | A generator that the operating system seeds.
initSMGen :: IO SMGen
initSMGen = alloca (\seed -> fillWithEntropy seed 8 >> mkSMGen <$> peek seed)

foreign import ccall unsafe "getentropy" fillWithEntropy :: Ptr Word64 -> Int -> IO ()

-- | Splits a generator off one that the whole program shares.
newSMGen :: IO SMGen
newSMGen = atomicModifyIORef' shared splitSMGen

shared :: IORef SMGen
shared = unsafePerformIO (initSMGen >>= newIORef)
{-# NOINLINE shared #-}

-- | Two generators that look independent.
splitSMGen :: SMGen -> (SMGen, SMGen)
splitSMGen (SMGen counter step) = (SMGen second step, SMGen (scramble first) (stepFrom second))
  where
    first = counter + step
    second = first + step

-- | The finaliser of MurmurHash3.
scramble :: Word64 -> Word64
scramble word = foldDown 33 (foldDown 33 (foldDown 33 word * 0xff51afd7ed558ccd) * 0xc4ceb9fe1a85ec53)

-- | An odd step whose bits change often enough, by Stafford's thirteenth mixer.
stepFrom :: Word64 -> Word64
stepFrom word = if popCount (foldDown 1 step) >= 24 then step else step `xor` 0xaaaaaaaaaaaaaaaa
  where
    step = foldDown 31 (foldDown 27 (foldDown 30 word * 0xbf58476d1ce4e5b9) * 0x94d049bb133111eb) .|. 1

foldDown :: Int -> Word64 -> Word64
foldDown distance word = word `xor` (word `unsafeShiftR` distance)
