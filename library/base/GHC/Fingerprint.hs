-- | MD5 digests, as RFC 1321 defines them.
module GHC.Fingerprint
  ( Fingerprint (..), fingerprint0, fingerprintData, fingerprintString, fingerprintFingerprints, getFileHash
  ) where

import Data.Bits
import Data.List (foldl')
import Data.Word
import Foreign.Marshal.Array (peekArray)
import Foreign.Ptr (Ptr)
import GHC.Arr (Array, listArray, (!))
import GHC.Fingerprint.Type
import System.IO

-- | All zeros.
fingerprint0 :: Fingerprint
fingerprint0 = Fingerprint 0 0

-- | The digest of that many bytes.
fingerprintData :: Ptr Word8 -> Int -> IO Fingerprint
fingerprintData start count = digest <$> peekArray count start

-- | The digest of a string in big-endian UTF-32.
fingerprintString :: String -> Fingerprint
fingerprintString = digest . concatMap (reverse . littleEndian 4 . fromEnum)

-- | The digest of digests.
fingerprintFingerprints :: [Fingerprint] -> Fingerprint
fingerprintFingerprints parts = digest [byte | Fingerprint a b <- parts, half <- [a, b], byte <- reverse (littleEndian 8 half)]

-- | The digest of a file.
getFileHash :: FilePath -> IO Fingerprint
getFileHash path = withBinaryFile path ReadMode $ \file -> do
  contents <- hGetContents file
  pure $! digest (map (fromIntegral . fromEnum) contents)

littleEndian :: (Integral a, Bits a) => Int -> a -> [Word8]
littleEndian count n = [fromIntegral (n `shiftR` (8 * i)) | i <- [0 .. count - 1]]

data State = State !Word32 !Word32 !Word32 !Word32

digest :: [Word8] -> Fingerprint
digest = go (State 0x67452301 0xefcdab89 0x98badcfe 0x10325476) . padded 0
  where
    padded :: Int -> [Word8] -> [Word8]
    padded !count (byte : rest) = byte : padded (count + 1) rest
    padded count [] = 0x80 : replicate ((55 - count) `mod` 64) 0 ++ littleEndian 8 (8 * count)
    go (State a b c d) [] = Fingerprint (half a b) (half c d)
    go !state bytes = go (absorb state (listArray (0, 15) (wordsOf bytes))) (drop 64 bytes)
    wordsOf bytes = foldr (\byte high -> high `shiftL` 8 .|. fromIntegral byte) 0 (take 4 bytes) : wordsOf (drop 4 bytes)
    half a b = byteSwap64 (fromIntegral b `shiftL` 32 .|. fromIntegral a)

absorb :: State -> Array Int Word32 -> State
absorb before@(State a0 b0 c0 d0) block = case foldl' step before (zip3 [0 ..] sines rotations) of
  State a b c d -> State (a0 + a) (b0 + b) (c0 + c) (d0 + d)
  where
    step (State a b c d) (i, sine, distance) = State d (b + rotateL (a + mixed + sine + block ! (word .&. 15)) distance) b c
      where
        (mixed, word) = case i `quot` 16 of
          0 -> (b .&. c .|. complement b .&. d, i)
          1 -> (d .&. b .|. complement d .&. c, 5 * i + 1)
          2 -> (b `xor` c `xor` d, 3 * i + 5)
          _ -> (c `xor` (b .|. complement d), 7 * i)

sines :: [Word32]
sines = [floor (abs (sin i) * 0x100000000 :: Double) | i <- [1 .. 64]]

rotations :: [Int]
rotations = concatMap (take 16 . cycle) [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]]
