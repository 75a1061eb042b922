-- | Builders in the machine's byte order, and control over chunks.
module Data.ByteString.Builder.Extra
  ( toLazyByteStringWith, AllocationStrategy, safeStrategy, untrimmedStrategy, smallChunkSize, defaultChunkSize
  , byteStringCopy, byteStringInsert, byteStringThreshold, lazyByteStringCopy, lazyByteStringInsert
  , lazyByteStringThreshold, flush, BufferWriter, Next (..), runBuilder
  , intHost, int16Host, int32Host, int64Host, wordHost, word16Host, word32Host, word64Host, floatHost, doubleHost
  ) where

import Data.ByteString.Builder
import Data.ByteString.Builder.Internal
import qualified Data.ByteString.Lazy as L
import Data.ByteString.Lazy.Internal (defaultChunkSize, smallChunkSize)
import qualified Data.ByteString.Type as S
import GHC.Bytes (copyToPtr)
import GHC.Ptr (Ptr, plusPtr)
import GHC.Sized

-- | The size of the first buffer. Later ones grow by themselves, and all are trimmed at no cost.
newtype AllocationStrategy = FirstBuffer Int

-- | A strategy from the sizes of the first and of later buffers.
safeStrategy, untrimmedStrategy :: Int -> Int -> AllocationStrategy
safeStrategy first _ = FirstBuffer first
untrimmedStrategy = safeStrategy

-- | The bytes of a builder, in front of a string.
toLazyByteStringWith :: AllocationStrategy -> L.ByteString -> Builder -> L.ByteString
toLazyByteStringWith (FirstBuffer size) = buildBefore (max 0 size)

-- | The bytes of a string, as a copy or as a chunk of their own.
byteStringCopy, byteStringInsert :: S.ByteString -> Builder
byteStringCopy = byteStringThreshold maxBound
byteStringInsert = byteStringThreshold 0

-- | The chunks of a string, as copies or as they are.
lazyByteStringCopy, lazyByteStringInsert :: L.ByteString -> Builder
lazyByteStringCopy = lazyByteStringThreshold maxBound
lazyByteStringInsert = lazyByteStringThreshold 0

-- | 'byteStringThreshold' for each chunk.
lazyByteStringThreshold :: Int -> L.ByteString -> Builder
lazyByteStringThreshold limit = L.foldrChunks ((<>) . byteStringThreshold limit) mempty

-- | Writes to a buffer of a size, and says how many bytes that was and what is left.
type BufferWriter = Ptr Word8 -> Int -> IO (Int, Next)

-- | Nothing, more for a buffer of at least that size, or a whole chunk and then more.
data Next = Done | More !Int BufferWriter | Chunk !S.ByteString BufferWriter

-- | Runs a builder in buffers of the caller's.
runBuilder :: Builder -> BufferWriter
runBuilder = go 0 . L.toChunks . toLazyByteString
  where
    go !used [] _ _ = pure (used, Done)
    go used chunks@(first : rest) start size
      | used == size = pure (used, More 1 (go 0 chunks))
      | otherwise = do
          let count = min (S.size first) (size - used)
          uncurry copyToPtr (S.storage first) (start `plusPtr` used) count
          go (used + count) ([S.unsafeDrop count first | count < S.size first] ++ rest) start size

intHost :: Int -> Builder
intHost = int64LE . fromIntegral

int16Host :: Int16 -> Builder
int16Host = int16LE

int32Host :: Int32 -> Builder
int32Host = int32LE

int64Host :: Int64 -> Builder
int64Host = int64LE

wordHost :: Word -> Builder
wordHost = word64LE . fromIntegral

word16Host :: Word16 -> Builder
word16Host = word16LE

word32Host :: Word32 -> Builder
word32Host = word32LE

word64Host :: Word64 -> Builder
word64Host = word64LE

floatHost :: Float -> Builder
floatHost = floatLE

doubleHost :: Double -> Builder
doubleHost = doubleLE
