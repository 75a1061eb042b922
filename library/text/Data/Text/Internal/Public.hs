{-# LANGUAGE PatternSynonyms, ViewPatterns #-}

-- | What a program gets when it imports "Data.Text.Internal".
module Data.Text.Internal.Public (Text (Text), text, empty, safe) where

import Data.ByteString.Type (ByteString (..))
import Data.Text.Array (Array (..))
import Data.Text.Internal (Text, empty, fromValidUtf8, safe, utf8Bytes)

-- | An array of UTF-8, the offset of the first byte, and the count of bytes.
pattern Text :: Array -> Int -> Int -> Text
pattern Text array offset count <- (parts -> (array, offset, count))
  where
    Text array offset count = text array offset count

parts :: Text -> (Array, Int, Int)
parts (utf8Bytes -> BS array offset count) = (ByteArray array, offset, count)
{-# INLINE parts #-}

text :: Array -> Int -> Int -> Text
text (ByteArray array) offset count = fromValidUtf8 (BS array offset count)
{-# INLINE text #-}
