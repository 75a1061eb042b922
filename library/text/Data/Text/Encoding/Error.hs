-- | What to do with bytes that are not text.
module Data.Text.Encoding.Error
  ( UnicodeException (..), OnError, OnDecodeError, OnEncodeError
  , lenientDecode, strictDecode, strictEncode, ignore, replace
  ) where

import Control.DeepSeq
import Control.Exception
import Data.Word
import Numeric (showHex)

-- | A description of the failure, and the byte or character at fault.
data UnicodeException = DecodeError String (Maybe Word8) | EncodeError String (Maybe Char)
  deriving (Eq)

instance Show UnicodeException where
  show (DecodeError problem (Just byte)) = "Cannot decode byte '\\x" ++ showHex byte ("': " ++ problem)
  show (DecodeError problem Nothing) = "Cannot decode input: " ++ problem
  show (EncodeError problem (Just c)) = "Cannot encode character '\\x" ++ showHex (fromEnum c) ("': " ++ problem)
  show (EncodeError problem Nothing) = "Cannot encode input: " ++ problem

instance Exception UnicodeException

instance NFData UnicodeException where
  rnf (DecodeError problem byte) = rnf (problem, byte)
  rnf (EncodeError problem c) = rnf (problem, c)

-- | Gets a description and the bad input, and may give a replacement.
type OnError a b = String -> Maybe a -> Maybe b

-- | A handler for decoding.
type OnDecodeError = OnError Word8 Char

-- | A handler for encoding.
type OnEncodeError = OnError Char Word8

-- | Gives U+FFFD, or throws.
lenientDecode, strictDecode :: OnDecodeError
lenientDecode = replace '\xFFFD'
strictDecode problem = throw . DecodeError problem

-- | Throws.
strictEncode :: OnEncodeError
strictEncode problem = throw . EncodeError problem

-- | Drops the bad input.
ignore :: OnError a b
ignore _ _ = Nothing

-- | Gives one replacement.
replace :: b -> OnError a b
replace x _ _ = Just x
