-- | The SplitMix generator on 32 bits. It is weaker than "System.Random.SplitMix", and here no faster.
module System.Random.SplitMix32
  ( SMGen, mkSMGen, nextWord32, splitSMGen, seedSMGen, seedSMGen', unseedSMGen, initSMGen, newSMGen, nextWord64
  , nextTwoWord32, nextInt, nextDouble, nextFloat, nextInteger, bitmaskWithRejection32, bitmaskWithRejection32'
  , bitmaskWithRejection64, bitmaskWithRejection64'
  ) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Bifunctor (first)
import Data.Bits
import Data.Word (Word32, Word64)
import qualified System.Random.SplitMix as Wide

-- | A counter, and the odd step by which it advances.
data SMGen = SMGen !Word32 !Word32
  deriving (Read, Show)

instance NFData SMGen where
  rnf = rwhnf

-- | The generator for a seed.
mkSMGen :: Word32 -> SMGen
mkSMGen seed = SMGen (scramble seed) (stepFrom (seed + 0x9e3779b9))

-- | The next 32 bits.
nextWord32 :: SMGen -> (Word32, SMGen)
nextWord32 (SMGen counter step) = let !next = counter + step in (scramble next, SMGen next step)

-- | Two draws.
nextTwoWord32 :: SMGen -> (Word32, Word32, SMGen)
nextTwoWord32 g = let { (a, h) = nextWord32 g; (b, later) = nextWord32 h } in (a, b, later)

-- | Two draws, the first as the high half.
nextWord64 :: SMGen -> (Word64, SMGen)
nextWord64 g = case nextTwoWord32 g of (high, low, later) -> (fromIntegral high `shiftL` 32 .|. fromIntegral low, later)

-- | Any 'Int'.
nextInt :: SMGen -> (Int, SMGen)
nextInt = first fromIntegral . nextWord64

-- | At least 0, and below 1.
nextDouble :: SMGen -> (Double, SMGen)
nextDouble = first (\word -> fromIntegral (word `shiftR` 11) / 0x20000000000000) . nextWord64

-- | At least 0, and below 1.
nextFloat :: SMGen -> (Float, SMGen)
nextFloat = first (\word -> fromIntegral (word `shiftR` 8) / 0x1000000) . nextWord32

-- | Between two bounds, which are included and may come in either order.
nextInteger :: Integer -> Integer -> SMGen -> (Integer, SMGen)
nextInteger a b = case reverse (takeWhile (/= 0) (iterate (`shiftR` 32) width)) of
  [] -> (a,)
  top : lower -> first (+ min a b) . upTo width (\g -> foldl extend (leading top g) lower)
  where
    width = abs (a - b)
    leading top = first (toInteger . (.&. maskFor (fromInteger top))) . nextWord32
    extend (high, g) _ = first (\word -> high `shiftL` 32 .|. toInteger word) (nextWord32 g)

-- | Below a limit, which is not 0, or up to it.
bitmaskWithRejection32, bitmaskWithRejection32' :: Word32 -> SMGen -> (Word32, SMGen)
bitmaskWithRejection32 0 = errorWithoutStackTrace "bitmaskWithRejection32 0"
bitmaskWithRejection32 limit = bitmaskWithRejection32' (limit - 1)
bitmaskWithRejection32' limit = upTo limit (first (.&. maskFor limit) . nextWord32)

-- | Below a limit, which is not 0, or up to it.
bitmaskWithRejection64, bitmaskWithRejection64' :: Word64 -> SMGen -> (Word64, SMGen)
bitmaskWithRejection64 0 = errorWithoutStackTrace "bitmaskWithRejection64 0"
bitmaskWithRejection64 limit = bitmaskWithRejection64' (limit - 1)
bitmaskWithRejection64' limit = upTo limit (first (.&. maskFor limit) . nextWord64)

upTo :: Ord a => a -> (SMGen -> (a, SMGen)) -> SMGen -> (a, SMGen)
upTo limit draw = until ((<= limit) . fst) (draw . snd) . draw

maskFor :: (FiniteBits a, Bounded a, Num a) => a -> a
maskFor limit = maxBound `shiftR` countLeadingZeros (limit .|. 1)

-- | The generator with that counter and step.
seedSMGen :: Word32 -> Word32 -> SMGen
seedSMGen counter step = SMGen counter (step .|. 1)

-- | 'seedSMGen' for a pair.
seedSMGen' :: (Word32, Word32) -> SMGen
seedSMGen' = uncurry seedSMGen

-- | The counter and the step.
unseedSMGen :: SMGen -> (Word32, Word32)
unseedSMGen (SMGen counter step) = (counter, step)

-- | A generator that the operating system seeds, or one that the whole program shares does.
initSMGen, newSMGen :: IO SMGen
initSMGen = mkSMGen . fst . Wide.nextWord32 <$> Wide.initSMGen
newSMGen = mkSMGen . fst . Wide.nextWord32 <$> Wide.newSMGen

-- | Two generators that look independent.
splitSMGen :: SMGen -> (SMGen, SMGen)
splitSMGen (SMGen counter step) = (SMGen second step, SMGen (scramble (counter + step)) (stepFrom second))
  where
    second = counter + 2 * step

-- | The finaliser of MurmurHash3.
scramble :: Word32 -> Word32
scramble word = foldDown 16 (foldDown 13 (foldDown 16 word * 0x85ebca6b) * 0xc2b2ae35)

-- | An odd step whose bits change often enough.
stepFrom :: Word32 -> Word32
stepFrom word = if popCount (foldDown 1 step) >= 12 then step else step `xor` 0xaaaaaaaa
  where
    step = foldDown 16 (foldDown 13 (foldDown 16 word * 0x69ad6ccb) * 0xcd9ab5b3) .|. 1

foldDown :: Int -> Word32 -> Word32
foldDown distance word = word `xor` (word `shiftR` distance)
