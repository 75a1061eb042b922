{-# LANGUAGE PatternSynonyms, ViewPatterns #-}

-- | What a program gets when it imports "Data.Text.Lazy.Internal".
module Data.Text.Lazy.Internal.Public
  (Text (Empty, Chunk), chunk, empty, foldrChunks, foldlChunks, defaultChunkSize, smallChunkSize) where

import Data.ByteString.Lazy.Internal (defaultChunkSize, smallChunkSize)
import qualified Data.Text.Internal as Strict
import Data.Text.Lazy (empty)
import Data.Text.Lazy.Internal (Text, chunk, foldlChunks, foldrChunks, unconsChunk)

pattern Empty :: Text
pattern Empty <- (unconsChunk -> Nothing) where Empty = empty

pattern Chunk :: Strict.Text -> Text -> Text
pattern Chunk first rest <- (unconsChunk -> Just (first, rest)) where Chunk = chunk
