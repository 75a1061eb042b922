-- | Byte strings that share their memory with no other.
module Data.ByteString.Short (ShortByteString, toShort, fromShort, pack, unpack, empty, null, length, index) where

import Control.DeepSeq
import Data.ByteString (ByteString)
import qualified Data.ByteString as B
import Data.String
import Data.Word
import Prelude hiding (length, null)

-- | A byte string that keeps no larger one alive.
newtype ShortByteString = Short ByteString
  deriving (Eq, Ord, Semigroup, Monoid, IsString, NFData)

instance Show ShortByteString where
  showsPrec precedence = showsPrec precedence . fromShort

-- | A copy.
toShort :: ByteString -> ShortByteString
toShort = Short . B.copy

-- | The same bytes.
fromShort :: ShortByteString -> ByteString
fromShort (Short bytes) = bytes

-- | The string of those bytes.
pack :: [Word8] -> ShortByteString
pack = Short . B.pack

-- | The bytes.
unpack :: ShortByteString -> [Word8]
unpack = B.unpack . fromShort

-- | The string of no bytes.
empty :: ShortByteString
empty = mempty

-- | Whether there are no bytes.
null :: ShortByteString -> Bool
null = B.null . fromShort

-- | The count of bytes.
length :: ShortByteString -> Int
length = B.length . fromShort

-- | The byte at a position.
index :: ShortByteString -> Int -> Word8
index = B.index . fromShort
