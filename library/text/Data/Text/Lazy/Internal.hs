{-# LANGUAGE TypeFamilies #-}

-- | What a lazy text is made of.
module Data.Text.Lazy.Internal (Text (..), utf8Bytes, chunk, unconsChunk, foldrChunks, foldlChunks, pack, unpack) where

import Control.DeepSeq
import qualified Data.ByteString.Lazy.Internal as B
import Data.String
import qualified Data.Text.Internal as Strict
import qualified GHC.Exts as Exts
import Text.Printf

-- | Chunks that are each valid UTF-8.
newtype Text = Text B.ByteString
  deriving (Eq, Ord, Semigroup, Monoid, NFData)

instance Show Text where
  showsPrec precedence = showsPrec precedence . unpack

instance Read Text where
  readsPrec precedence input = [(pack string, rest) | (string, rest) <- readsPrec precedence input]

instance IsString Text where
  fromString = pack

instance Exts.IsList Text where
  type Item Text = Char
  fromList = pack
  toList = unpack

instance PrintfArg Text where
  formatArg = formatString . unpack

-- | The bytes.
utf8Bytes :: Text -> B.ByteString
utf8Bytes (Text bytes) = bytes

-- | Puts a strict text in front.
chunk :: Strict.Text -> Text -> Text
chunk (Strict.Text first) (Text rest) = Text (B.chunk first rest)

-- | The first chunk and the rest.
unconsChunk :: Text -> Maybe (Strict.Text, Text)
unconsChunk (Text B.Empty) = Nothing
unconsChunk (Text (B.Chunk first rest)) = Just (Strict.Text first, Text rest)

-- | Folds the chunks from the right.
foldrChunks :: (Strict.Text -> a -> a) -> a -> Text -> a
foldrChunks f z = B.foldrChunks (f . Strict.Text) z . utf8Bytes
{-# INLINE foldrChunks #-}

-- | Folds the chunks from the left, strictly.
foldlChunks :: (a -> Strict.Text -> a) -> a -> Text -> a
foldlChunks f z = B.foldlChunks (\total -> f total . Strict.Text) z . utf8Bytes
{-# INLINE foldlChunks #-}

-- | The text of those characters.
pack :: String -> Text
pack = Text . B.packInChunks (Strict.utf8Bytes . Strict.pack)

-- | The characters.
unpack :: Text -> String
unpack = foldrChunks ((++) . Strict.unpack) []
