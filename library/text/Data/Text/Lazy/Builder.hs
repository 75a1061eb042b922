-- | Building long texts from small pieces.
module Data.Text.Lazy.Builder
  ( Builder, toLazyText, toLazyTextWith, singleton, fromText, fromLazyText, fromString, flush
  ) where

import qualified Data.ByteString.Builder.Internal as B
import Data.Ord (comparing)
import qualified Data.String as String
import qualified Data.Text.Internal as Strict
import Data.Text.Lazy.Internal

-- | Characters that are joined in constant time.
newtype Builder = Builder B.Builder
  deriving (Semigroup, Monoid)

instance Eq Builder where
  a == b = toLazyText a == toLazyText b

instance Ord Builder where
  compare = comparing toLazyText

instance Show Builder where
  show = show . toLazyText

instance String.IsString Builder where
  fromString = fromString

-- | The characters, lazily.
toLazyText :: Builder -> Text
toLazyText (Builder bytes) = Text (B.toLazyByteString bytes)

-- | 'toLazyText'. The size of the first chunk is a hint that is not needed, since chunks grow.
toLazyTextWith :: Int -> Builder -> Text
toLazyTextWith _ = toLazyText

-- | One character.
singleton :: Char -> Builder
singleton = Builder . B.charUtf8 . Strict.safe

-- | A strict text.
fromText :: Strict.Text -> Builder
fromText = Builder . B.byteString . Strict.utf8Bytes

-- | A lazy text.
fromLazyText :: Text -> Builder
fromLazyText = foldrChunks ((<>) . fromText) mempty

-- | A string.
fromString :: String -> Builder
fromString = Builder . B.stringUtf8 . map Strict.safe

-- | Ends the current chunk.
flush :: Builder
flush = Builder B.flush
