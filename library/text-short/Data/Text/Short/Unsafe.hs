-- | Short texts of bytes that are known to be UTF-8.
module Data.Text.Short.Unsafe (fromByteStringUnsafe, fromShortByteStringUnsafe) where

import Data.ByteString (ByteString)
import Data.ByteString.Short (ShortByteString, fromShort)
import Data.Text.Internal (fromValidUtf8)
import Data.Text.Short (ShortText, fromText)

fromByteStringUnsafe :: ByteString -> ShortText
fromByteStringUnsafe = fromText . fromValidUtf8

fromShortByteStringUnsafe :: ShortByteString -> ShortText
fromShortByteStringUnsafe = fromByteStringUnsafe . fromShort
