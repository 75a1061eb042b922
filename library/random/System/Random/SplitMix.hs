-- | The SplitMix generator of Steele, Lea and Flood.
module System.Random.SplitMix (SMGen, mkSMGen, nextWord64, splitSMGen) where

import Control.DeepSeq (NFData (..), rwhnf)
import Data.Bits (popCount, unsafeShiftR, xor, (.|.))
import Data.Word (Word64)

-- | A counter, and the odd step by which it advances.
data SMGen = SMGen !Word64 !Word64
  deriving (Eq, Show)

instance NFData SMGen where
  rnf = rwhnf

-- | The generator for a seed.
mkSMGen :: Word64 -> SMGen
mkSMGen seed = SMGen (scramble seed) (stepFrom (seed + 0x9e3779b97f4a7c15))

-- | The next 64 bits.
nextWord64 :: SMGen -> (Word64, SMGen)
nextWord64 (SMGen counter step) = let !next = counter + step in (scramble next, SMGen next step)
{-# INLINE nextWord64 #-}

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
