{-# LANGUAGE TypeFamilies #-}

-- | Byte strings that share their memory with no other.
module Data.ByteString.Short
  ( ShortByteString, toShort, fromShort, pack, unpack, empty, null, length, index, packCString, packCStringLen
  , useAsCString, useAsCStringLen
  ) where

import Control.DeepSeq
import Data.ByteString (ByteString)
import qualified Data.ByteString as B
import Data.Data (Data)
import Data.String
import Data.Word
import Foreign.C.String (CString, CStringLen)
import qualified GHC.Exts as Exts
import Prelude hiding (length, null)

-- | A byte string that keeps no larger one alive.
newtype ShortByteString = Short ByteString
  deriving (Eq, Ord, Semigroup, Monoid, IsString, NFData, Data)

instance Show ShortByteString where
  showsPrec precedence = showsPrec precedence . fromShort

instance Read ShortByteString where
  readsPrec precedence text = [(Short bytes, rest) | (bytes, rest) <- readsPrec precedence text]

instance Exts.IsList ShortByteString where
  type Item ShortByteString = Word8
  fromList = pack
  toList = unpack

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

-- | A copy of a string of C.
packCString :: CString -> IO ShortByteString
packCString = fmap Short . B.packCString

-- | A copy of a counted string of C.
packCStringLen :: CStringLen -> IO ShortByteString
packCStringLen = fmap Short . B.packCStringLen

-- | Lends a copy that ends in a zero.
useAsCString :: ShortByteString -> (CString -> IO a) -> IO a
useAsCString = B.useAsCString . fromShort

-- | Lends a copy with its count.
useAsCStringLen :: ShortByteString -> (CStringLen -> IO a) -> IO a
useAsCStringLen = B.useAsCStringLen . fromShort
