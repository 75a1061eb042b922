{-# LANGUAGE MagicHash #-}

-- | Converting between text and bytes.
module Data.Text.Encoding
  ( decodeASCII, decodeLatin1, decodeUtf8, decodeUtf8', decodeUtf8With
  , decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE
  , decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith
  , Decoding (..), streamDecodeUtf8, streamDecodeUtf8With
  , encodeUtf8, encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE, encodeUtf8Builder
  , encodeUtf8BuilderEscaped
  ) where

import Control.Exception
import qualified Data.ByteString as B
import Data.ByteString.Builder (Builder, byteString)
import Data.ByteString.Builder.Prim (BoundedPrim, condB, liftFixedToBounded, primMapByteStringBounded, word8)
import Data.ByteString.Type (ByteString (..), packWith, unpackWith, w2c)
import Data.Char (chr, ord)
import Data.Maybe (maybeToList)
import Data.Text.Encoding.Error
import Data.Text.Internal
import Data.Word (Word8)
import GHC.Base (ByteArray#)
import GHC.Bytes
import GHC.IO
import GHC.IO.Encoding.Types hiding (decodeUtf8, encodeUtf8)

-- | The text in some bytes. All but 'decodeLatin1' throw a 'UnicodeException' at bytes that are not valid.
decodeASCII, decodeLatin1, decodeUtf8, decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE :: ByteString -> Text
decodeASCII = decodeUtf8
decodeLatin1 = pack . unpackWith w2c
decodeUtf8 = decodeUtf8With strictDecode
decodeUtf16LE = decodeUtf16LEWith strictDecode
decodeUtf16BE = decodeUtf16BEWith strictDecode
decodeUtf32LE = decodeUtf32LEWith strictDecode
decodeUtf32BE = decodeUtf32BEWith strictDecode

-- | The text in some UTF-8, or why there is none.
decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' = unsafeDupablePerformIO . try . evaluate . decodeUtf8

-- | The text in some bytes, with a handler for those that are not valid.
decodeUtf8With, decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith ::
  OnDecodeError -> ByteString -> Text
decodeUtf8With handler = mconcat . go
  where
    go bytes@(BS array offset count) = case B.splitAt (validLength array offset count) bytes of
      (valid, rest) -> Text valid : case B.uncons rest of
        Nothing -> []
        Just (bad, later) -> pack (maybeToList (handler problem (Just bad))) : go later
    problem = "Data.Text.Internal.Encoding.decodeUtf8: Invalid UTF-8 stream"
decodeUtf16LEWith = decodeWith utf16le "Utf16LE: Invalid UTF-16LE"
decodeUtf16BEWith = decodeWith utf16be "Utf16BE: Invalid UTF-16BE"
decodeUtf32LEWith = decodeWith utf32le "Utf32LE: Invalid UTF-32LE"
decodeUtf32BEWith = decodeWith utf32be "Utf32BE: Invalid UTF-32BE"

foreign import ccall unsafe "idler_valid_utf8_length" validLength :: ByteArray# -> Int -> Int -> Int

decodeFirst :: TextEncoding -> ByteString -> Decoded
decodeFirst encoding bytes = decodeChar encoding (Code (B.length front) (B.foldr add 0 front))
  where
    front = B.take 4 bytes
    add byte later = later `shiftUp` 8 + fromIntegral byte

decodeWith :: TextEncoding -> String -> OnDecodeError -> ByteString -> Text
decodeWith encoding name handler = pack . go
  where
    go bytes
      | B.null bytes = []
      | Decoded width point <- decodeFirst encoding bytes = chr point : go (B.drop width bytes)
      | otherwise = maybeToList (handler problem Nothing) ++ go (B.drop 1 bytes)
    problem = "Data.Text.Internal.Encoding.Fusion.stream" ++ name ++ " stream"

-- | The text so far, the bytes of an unfinished character, and how to go on with more bytes.
data Decoding = Some Text ByteString (ByteString -> Decoding)

instance Show Decoding where
  showsPrec precedence (Some text pending _) = showParen (precedence > 10) $
    showString "Some " . shows text . showChar ' ' . shows pending . showString " _"

-- | Decodes the first part of a stream of UTF-8.
streamDecodeUtf8 :: ByteString -> Decoding
streamDecodeUtf8 = streamDecodeUtf8With strictDecode

-- | 'streamDecodeUtf8' with a handler for bytes that are not valid.
streamDecodeUtf8With :: OnDecodeError -> ByteString -> Decoding
streamDecodeUtf8With handler bytes =
  Some (decodeUtf8With handler whole) pending (streamDecodeUtf8With handler . (pending <>))
  where
    (whole, pending) = B.splitAt (foldr unfinished end [max 0 (end - 3) .. end - 1]) bytes
    end = B.length bytes
    unfinished i later = case decodeFirst utf8 (B.drop i bytes) of
      Incomplete -> i
      _ -> later

-- | The bytes of a text.
encodeUtf8, encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE :: Text -> ByteString
encodeUtf8 = utf8Bytes
encodeUtf16LE = encodeWith utf16le
encodeUtf16BE = encodeWith utf16be
encodeUtf32LE = encodeWith utf32le
encodeUtf32BE = encodeWith utf32be

encodeWith :: TextEncoding -> Text -> ByteString
encodeWith encoding =
  packWith (\bytes offset -> storeCode (writeByte bytes) offset . encodeChar encoding . ord) . unpack

-- | The UTF-8 of a text, as a builder.
encodeUtf8Builder :: Text -> Builder
encodeUtf8Builder = byteString . utf8Bytes

-- | 'encodeUtf8Builder' with an encoding of one's own for the characters of ASCII.
encodeUtf8BuilderEscaped :: BoundedPrim Word8 -> Text -> Builder
encodeUtf8BuilderEscaped escape = primMapByteStringBounded (condB (< 0x80) escape (liftFixedToBounded word8)) . utf8Bytes
