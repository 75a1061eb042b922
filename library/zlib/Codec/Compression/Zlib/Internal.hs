-- | Deflate in each of its formats. All of the input is read before any output is given.
module Codec.Compression.Zlib.Internal
  ( Format, rawFormat, zlibFormat, gzipFormat, compress, decompress, DecompressError (..)
  , CompressParams (..), defaultCompressParams, DecompressParams (..), defaultDecompressParams
  , CompressionLevel, compressionLevel, defaultCompression, noCompression, bestSpeed, bestCompression
  ) where

import Control.Exception (Exception, throwIO)
import qualified Data.ByteString as S
import Data.ByteString.Internal (fromForeignPtr, mallocByteString)
import qualified Data.ByteString.Lazy as L
import Data.Word (Word32, Word8)
import Foreign.C.String (CString)
import Foreign.ForeignPtr (withForeignPtr)
import Foreign.Ptr (Ptr)
import System.IO.Unsafe (unsafeDupablePerformIO)

-- | What surrounds the compressed data.
data Format = Raw | Zlib | GZip
  deriving (Eq, Ord, Enum, Bounded, Show)

rawFormat, zlibFormat, gzipFormat :: Format
rawFormat = Raw
zlibFormat = Zlib
gzipFormat = GZip

-- | How hard to try.
newtype CompressionLevel = CompressionLevel Word32
  deriving (Eq, Show)

-- | From 0 to 9.
compressionLevel :: Int -> CompressionLevel
compressionLevel n
  | n >= 0 && n <= 9 = CompressionLevel (fromIntegral n)
  | otherwise = errorWithoutStackTrace "CompressionLevel must be in the range 0..9"

defaultCompression, noCompression, bestSpeed, bestCompression :: CompressionLevel
defaultCompression = CompressionLevel 6
noCompression = CompressionLevel 0
bestSpeed = CompressionLevel 1
bestCompression = CompressionLevel 9

-- | The level, and how much room the output gets at least.
data CompressParams = CompressParams {compressLevel :: !CompressionLevel, compressBufferSize :: !Int}
  deriving (Show)

defaultCompressParams :: CompressParams
defaultCompressParams = CompressParams defaultCompression 256

-- | How much room the output gets at least.
newtype DecompressParams = DecompressParams {decompressBufferSize :: Int}
  deriving (Show)

defaultDecompressParams :: DecompressParams
defaultDecompressParams = DecompressParams 4096

-- | What 'decompress' throws.
data DecompressError = TruncatedInput | DataFormatError String
  deriving (Eq)

instance Show DecompressError where
  show TruncatedInput = "Codec.Compression.Zlib: premature end of compressed data stream"
  show (DataFormatError detail) = "Codec.Compression.Zlib: compressed data stream format error (" ++ detail ++ ")"

instance Exception DecompressError

compress :: Format -> CompressParams -> L.ByteString -> L.ByteString
compress format (CompressParams (CompressionLevel level) least) =
  through (hostCompress level (fromEnum format)) (\count -> least + count + count `quot` 100)

decompress :: Format -> DecompressParams -> L.ByteString -> L.ByteString
decompress format (DecompressParams least) = through (hostDecompress (fromEnum format)) (\count -> least + 4 * count)

-- | Takes the input and its length, then the output and its room.
type Coder = CString -> Int -> Ptr Word8 -> Int -> IO Int

-- | The output is on the heap, so its limit holds for data that expands without measure.
through :: Coder -> (Int -> Int) -> L.ByteString -> L.ByteString
through code guess input = unsafeDupablePerformIO . S.useAsCStringLen (L.toStrict input) $ \(start, count) ->
  let attempt room = do
        output <- mallocByteString room
        written <- withForeignPtr output (\target -> code start count target room)
        case written of
          -1 -> attempt (4 * room)
          -2 -> throwIO TruncatedInput
          -3 -> throwIO (DataFormatError "invalid data")
          _ -> pure $! L.fromStrict (S.copy (fromForeignPtr output 0 written))
   in attempt (max 64 (guess count))

foreign import ccall safe "idler_compress" hostCompress :: Word32 -> Int -> Coder
foreign import ccall safe "idler_decompress" hostDecompress :: Int -> Coder
