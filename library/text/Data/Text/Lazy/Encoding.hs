-- | Converting between lazy text and lazy bytes.
module Data.Text.Lazy.Encoding
  ( decodeASCII, decodeLatin1, decodeUtf8, decodeUtf8', decodeUtf8With, encodeUtf8, encodeUtf8Builder
  , encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE
  , decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE
  , encodeUtf8BuilderEscaped, decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith
  ) where

import Control.DeepSeq
import Control.Exception
import qualified Data.ByteString as Strict (ByteString)
import Data.ByteString.Builder (Builder, lazyByteString)
import Data.ByteString.Builder.Prim (BoundedPrim)
import Data.ByteString.Lazy.Internal (ByteString (..))
import qualified Data.ByteString.Lazy.Internal as B
import qualified Data.Text as Strict (Text)
import qualified Data.Text.Encoding as Strict
import Data.Text.Encoding.Error
import Data.Text.Lazy.Internal
import Data.Word (Word8)
import System.IO.Unsafe

-- | The text in some bytes. All but 'decodeLatin1' throw a 'UnicodeException' at bytes that are not valid.
decodeASCII, decodeLatin1, decodeUtf8 :: ByteString -> Text
decodeASCII = decodeUtf8
decodeLatin1 = B.foldrChunks (chunk . Strict.decodeLatin1) mempty
decodeUtf8 = decodeUtf8With strictDecode

-- | The text in some UTF-8, or why there is none.
decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' = unsafeDupablePerformIO . try . evaluate . force . decodeUtf8

-- | The text in some UTF-8, with a handler for bytes that are not valid.
decodeUtf8With :: OnDecodeError -> ByteString -> Text
decodeUtf8With handler = go mempty (Strict.streamDecodeUtf8With handler)
  where
    go pending _ Empty = chunk (Strict.decodeUtf8With handler pending) mempty
    go _ decode (Chunk first rest) =
      case decode first of Strict.Some text pending next -> chunk text (go pending next rest)

-- | The text in some bytes, which are all read at once.
decodeUtf16LE, decodeUtf16BE, decodeUtf32LE, decodeUtf32BE :: ByteString -> Text
decodeUtf16LE = atOnce Strict.decodeUtf16LE
decodeUtf16BE = atOnce Strict.decodeUtf16BE
decodeUtf32LE = atOnce Strict.decodeUtf32LE
decodeUtf32BE = atOnce Strict.decodeUtf32BE

atOnce :: (Strict.ByteString -> Strict.Text) -> ByteString -> Text
atOnce decode bytes = chunk (decode (mconcat (B.foldrChunks (:) [] bytes))) mempty

-- | The bytes of a text.
encodeUtf8, encodeUtf16LE, encodeUtf16BE, encodeUtf32LE, encodeUtf32BE :: Text -> ByteString
encodeUtf8 = utf8Bytes
encodeUtf16LE = byChunks Strict.encodeUtf16LE
encodeUtf16BE = byChunks Strict.encodeUtf16BE
encodeUtf32LE = byChunks Strict.encodeUtf32LE
encodeUtf32BE = byChunks Strict.encodeUtf32BE

byChunks :: (Strict.Text -> Strict.ByteString) -> Text -> ByteString
byChunks encode = foldrChunks (B.chunk . encode) Empty

-- | The UTF-8 of a text, as a builder.
encodeUtf8Builder :: Text -> Builder
encodeUtf8Builder = lazyByteString . utf8Bytes

-- | 'encodeUtf8Builder' with an encoding of one's own for the characters of ASCII.
encodeUtf8BuilderEscaped :: BoundedPrim Word8 -> Text -> Builder
encodeUtf8BuilderEscaped escape = foldrChunks ((<>) . Strict.encodeUtf8BuilderEscaped escape) mempty

-- | The text in some bytes, which are all read at once, with a handler for those that are not valid.
decodeUtf16LEWith, decodeUtf16BEWith, decodeUtf32LEWith, decodeUtf32BEWith :: OnDecodeError -> ByteString -> Text
decodeUtf16LEWith = atOnce . Strict.decodeUtf16LEWith
decodeUtf16BEWith = atOnce . Strict.decodeUtf16BEWith
decodeUtf32LEWith = atOnce . Strict.decodeUtf32LEWith
decodeUtf32BEWith = atOnce . Strict.decodeUtf32BEWith
