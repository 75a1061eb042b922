-- | Text for C, as copies in UTF-8 or in UTF-16.
module Data.Text.Foreign
  ( I16, fromPtr, useAsPtr, asForeignPtr, unsafeCopyToPtr, lengthWord16, takeWord16, dropWord16
  , peekCStringLen, withCStringLen
  ) where

import qualified Data.ByteString as B
import Data.ByteString.Internal (toForeignPtr)
import Data.Text (Text)
import qualified Data.Text as Text
import Data.Text.Encoding
import Foreign
import Foreign.C.String (CStringLen)

-- | A count of the 16-bit units of UTF-16.
newtype I16 = I16 Int
  deriving (Bounded, Enum, Eq, Integral, Num, Ord, Read, Real, Show)

-- | The text in that many units.
fromPtr :: Ptr Word16 -> I16 -> IO Text
fromPtr start (I16 count) = decodeUtf16LE <$> B.packCStringLen (castPtr start, 2 * count)

-- | Lends the units.
useAsPtr :: Text -> (Ptr Word16 -> I16 -> IO a) -> IO a
useAsPtr text action = asForeignPtr text >>= \(owned, count) -> withForeignPtr owned (`action` count)

-- | The units.
asForeignPtr :: Text -> IO (ForeignPtr Word16, I16)
asForeignPtr text = case toForeignPtr (encodeUtf16LE text) of
  (owned, offset, size) -> pure (owned `plusForeignPtr` offset, I16 (size `quot` 2))

-- | Writes the units to an address.
unsafeCopyToPtr :: Text -> Ptr Word16 -> IO ()
unsafeCopyToPtr text target = useAsPtr text (\source (I16 count) -> copyArray target source count)

-- | O(n). The count of units.
lengthWord16 :: Text -> Int
lengthWord16 = Text.foldl' (\count c -> count + units c) 0

units :: Char -> Int
units c = if c < '\x10000' then 1 else 2

-- | The characters that start within that many units, and the others.
takeWord16, dropWord16 :: I16 -> Text -> Text
takeWord16 count text = Text.take (charactersIn count text) text
dropWord16 count text = Text.drop (charactersIn count text) text

charactersIn :: I16 -> Text -> Int
charactersIn (I16 count) = length . takeWhile (< count) . scanl (+) 0 . map units . Text.unpack

-- | The text in some UTF-8.
peekCStringLen :: CStringLen -> IO Text
peekCStringLen = fmap decodeUtf8 . B.packCStringLen

-- | Lends the UTF-8.
withCStringLen :: Text -> (CStringLen -> IO a) -> IO a
withCStringLen = B.useAsCStringLen . encodeUtf8
