-- | An older name of "Data.ByteString.Builder".
module Data.ByteString.Lazy.Builder.ASCII
  (module Data.ByteString.Builder, byteStringHexFixed, lazyByteStringHexFixed) where

import qualified Data.ByteString as S
import Data.ByteString.Builder
import qualified Data.ByteString.Lazy as L
import Prelude ()

-- | 'byteStringHex'.
byteStringHexFixed :: S.ByteString -> Builder
byteStringHexFixed = byteStringHex

-- | 'lazyByteStringHex'.
lazyByteStringHexFixed :: L.ByteString -> Builder
lazyByteStringHexFixed = lazyByteStringHex
