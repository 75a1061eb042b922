{-# LANGUAGE MagicHash #-}

-- | Building long byte strings from small pieces.
module Data.ByteString.Builder
  ( Builder, toLazyByteString, hPutBuilder, byteString, lazyByteString, byteStringHex, lazyByteStringHex, char7
  , char8, charUtf8, string7, string8, stringUtf8, intDec, integerDec, wordDec, wordHex, int8, int8Dec, int8HexFixed
  , int16LE, int16BE, int16Dec, int16HexFixed, int32LE, int32BE, int32Dec, int32HexFixed, int64LE, int64BE, int64Dec
  , int64HexFixed, word8, word8Dec, word8Hex, word8HexFixed, word16LE, word16BE, word16Dec, word16Hex, word16HexFixed
  , word32LE, word32BE, word32Dec, word32Hex, word32HexFixed, word64LE, word64BE, word64Dec, word64Hex
  , word64HexFixed, floatLE, floatBE, floatHexFixed, floatDec, doubleLE, doubleBE, doubleHexFixed, doubleDec
  , shortByteString
  ) where

import Control.Monad
import Data.Bits
import qualified Data.ByteString as S
import Data.ByteString.Builder.Internal
import qualified Data.ByteString.Lazy as L
import Data.ByteString.Short (ShortByteString, fromShort)
import Data.Char (ord)
import GHC.Base (Double (D#), Float (F#), castDoubleToWord64#, castFloatToWord32#)
import GHC.Bytes
import GHC.Sized
import System.IO (Handle)

-- | Writes the bytes to a handle.
hPutBuilder :: Handle -> Builder -> IO ()
hPutBuilder handle = L.hPut handle . toLazyByteString

-- | The bytes of a lazy string, as they are or in hexadecimal.
lazyByteString, lazyByteStringHex :: L.ByteString -> Builder
lazyByteString = L.foldrChunks ((<>) . byteString) mempty
lazyByteStringHex = L.foldrChunks ((<>) . byteStringHex) mempty

-- | The bytes of a short string.
shortByteString :: ShortByteString -> Builder
shortByteString = byteString . fromShort

-- | The bytes of a strict string in hexadecimal.
byteStringHex :: S.ByteString -> Builder
byteStringHex = S.foldr ((<>) . word8HexFixed) mempty

-- | The low seven or eight bits of a character.
char7, char8 :: Char -> Builder
char7 c = littleEndian 1 (ord c .&. 0x7F)
char8 = littleEndian 1 . ord

-- | The low seven or eight bits of each character.
string7, string8 :: String -> Builder
string7 = foldMap char7
string8 = foldMap char8

-- | That many bytes, each a function of its position.
fixed :: Int -> (Int -> Int) -> Builder
fixed !count byte =
  bounded count (\bytes start -> start + count <$ forM_ [0 .. count - 1] (\i -> writeByte bytes (start + i) (byte i)))
{-# INLINE fixed #-}

littleEndian, bigEndian, fixedHex :: Integral a => Int -> a -> Builder
littleEndian count n = fixed count (\i -> fromIntegral n `unsafeShiftR` (8 * i))
bigEndian count n = fixed count (\i -> fromIntegral n `unsafeShiftR` (8 * (count - 1 - i)))
fixedHex count n = fixed count (\i -> hexDigit (fromIntegral n `unsafeShiftR` (4 * (count - 1 - i)) .&. 15))
  where
    hexDigit digit = if digit < 10 then ord '0' + digit else ord 'a' + digit - 10
{-# INLINE littleEndian #-}

-- | The number in decimal.
intDec :: Int -> Builder
intDec n = bounded 20 $ \bytes start ->
  if n < 0
    then writeByte bytes start (ord '-') >> writeDecimal bytes (start + 1) (fromIntegral (negate n))
    else writeDecimal bytes start (fromIntegral n)

-- | The number in decimal.
integerDec :: Integer -> Builder
integerDec n = let small = fromInteger n in if toInteger small == n then intDec small else string7 (show n)

-- | The number in decimal or in hexadecimal.
wordDec, wordHex :: Word -> Builder
wordDec n = bounded 20 (\bytes start -> writeDecimal bytes start n)
wordHex n = fixedHex (max 1 (16 - countLeadingZeros n `quot` 4)) n

writeDecimal :: Bytes -> Int -> Word -> IO Int
writeDecimal !bytes !start !n = end <$ go (end - 1) n
  where
    !end = after (start + 1) n
    after !offset rest = if rest < 10 then offset else after (offset + 1) (rest `quot` 10)
    go !offset rest = do
      writeByte bytes offset (ord '0' + fromIntegral (rest `rem` 10))
      when (rest >= 10) (go (offset - 1) (rest `quot` 10))

floatBits :: Float -> Word32
floatBits (F# x) = W32# (castFloatToWord32# x)

doubleBits :: Double -> Word64
doubleBits (D# x) = W64# (castDoubleToWord64# x)

-- | The number as a byte, in decimal, or in hexadecimal.
int8, int8Dec, int8HexFixed :: Int8 -> Builder
int8 = littleEndian 1
int8Dec = intDec . fromIntegral
int8HexFixed = fixedHex 2

-- | The number in either byte order, in decimal, or in hexadecimal.
int16LE, int16BE, int16Dec, int16HexFixed :: Int16 -> Builder
int16LE = littleEndian 2
int16BE = bigEndian 2
int16Dec = intDec . fromIntegral
int16HexFixed = fixedHex 4

-- | The number in either byte order, in decimal, or in hexadecimal.
int32LE, int32BE, int32Dec, int32HexFixed :: Int32 -> Builder
int32LE = littleEndian 4
int32BE = bigEndian 4
int32Dec = intDec . fromIntegral
int32HexFixed = fixedHex 8

-- | The number in either byte order, in decimal, or in hexadecimal.
int64LE, int64BE, int64Dec, int64HexFixed :: Int64 -> Builder
int64LE = littleEndian 8
int64BE = bigEndian 8
int64Dec = intDec . fromIntegral
int64HexFixed = fixedHex 16

-- | The number as a byte, in decimal, or in hexadecimal.
word8, word8Dec, word8Hex, word8HexFixed :: Word8 -> Builder
word8 = littleEndian 1
word8Dec = wordDec . fromIntegral
word8Hex = wordHex . fromIntegral
word8HexFixed = fixedHex 2

-- | The number in either byte order, in decimal, or in hexadecimal.
word16LE, word16BE, word16Dec, word16Hex, word16HexFixed :: Word16 -> Builder
word16LE = littleEndian 2
word16BE = bigEndian 2
word16Dec = wordDec . fromIntegral
word16Hex = wordHex . fromIntegral
word16HexFixed = fixedHex 4

-- | The number in either byte order, in decimal, or in hexadecimal.
word32LE, word32BE, word32Dec, word32Hex, word32HexFixed :: Word32 -> Builder
word32LE = littleEndian 4
word32BE = bigEndian 4
word32Dec = wordDec . fromIntegral
word32Hex = wordHex . fromIntegral
word32HexFixed = fixedHex 8

-- | The number in either byte order, in decimal, or in hexadecimal.
word64LE, word64BE, word64Dec, word64Hex, word64HexFixed :: Word64 -> Builder
word64LE = littleEndian 8
word64BE = bigEndian 8
word64Dec = wordDec . fromIntegral
word64Hex = wordHex . fromIntegral
word64HexFixed = fixedHex 16

-- | The bits in either byte order or in hexadecimal, or the number as 'show' gives it.
floatLE, floatBE, floatHexFixed, floatDec :: Float -> Builder
floatLE = word32LE . floatBits
floatBE = word32BE . floatBits
floatHexFixed = word32HexFixed . floatBits
floatDec = string7 . show

-- | The bits in either byte order or in hexadecimal, or the number as 'show' gives it.
doubleLE, doubleBE, doubleHexFixed, doubleDec :: Double -> Builder
doubleLE = word64LE . doubleBits
doubleBE = word64BE . doubleBits
doubleHexFixed = word64HexFixed . doubleBits
doubleDec = string7 . show
