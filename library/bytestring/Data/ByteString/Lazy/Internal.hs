{-# LANGUAGE TypeFamilies #-}

-- | What a lazy byte string is made of.
module Data.ByteString.Lazy.Internal
  ( ByteString (..), chunk, foldrChunks, foldlChunks, packInChunks, unpackChars, defaultChunkSize, smallChunkSize
  ) where

import Control.DeepSeq
import qualified Data.ByteString.Type as Strict
import Data.String
import Data.Word
import qualified GHC.Exts as Exts

-- | Strict strings, none of them empty.
data ByteString = Empty | Chunk !Strict.ByteString ByteString

instance Eq ByteString where
  a == b = compare a b == EQ

instance Ord ByteString where
  compare Empty Empty = EQ
  compare Empty _ = LT
  compare _ Empty = GT
  compare (Chunk a as) (Chunk b bs) =
    compare (Strict.unsafeTake n a) (Strict.unsafeTake n b)
      <> compare (chunk (Strict.unsafeDrop n a) as) (chunk (Strict.unsafeDrop n b) bs)
    where
      n = min (Strict.size a) (Strict.size b)

instance Show ByteString where
  showsPrec precedence = showsPrec precedence . unpackChars

instance Read ByteString where
  readsPrec precedence text = [(fromString string, rest) | (string, rest) <- readsPrec precedence text]

instance Semigroup ByteString where
  a <> b = foldrChunks Chunk b a

instance Monoid ByteString where
  mempty = Empty

instance IsString ByteString where
  fromString = packInChunks Strict.packChars

instance Exts.IsList ByteString where
  type Item ByteString = Word8
  fromList = fromString . map Strict.w2c
  toList = map Strict.c2w . unpackChars

instance NFData ByteString where
  rnf = foldrChunks seq ()

-- | Puts a strict string in front, unless it is empty.
chunk :: Strict.ByteString -> ByteString -> ByteString
chunk first rest = if Strict.size first == 0 then rest else Chunk first rest
{-# INLINE chunk #-}

-- | Folds the chunks from the right.
foldrChunks :: (Strict.ByteString -> a -> a) -> a -> ByteString -> a
foldrChunks f z = go
  where
    go Empty = z
    go (Chunk first rest) = f first (go rest)
{-# INLINE foldrChunks #-}

-- | Folds the chunks from the left, strictly.
foldlChunks :: (a -> Strict.ByteString -> a) -> a -> ByteString -> a
foldlChunks f = go
  where
    go !total Empty = total
    go !total (Chunk first rest) = go (f total first) rest
{-# INLINE foldlChunks #-}

-- | Packs a list lazily. Chunks grow, so that neither a short prefix nor a long string costs much.
packInChunks :: ([a] -> Strict.ByteString) -> [a] -> ByteString
packInChunks pack = go 32
  where
    go _ [] = Empty
    go count list = chunk (pack (take count list)) (go (min (2 * count) smallChunkSize) (drop count list))
{-# INLINE packInChunks #-}

-- | The bytes as characters.
unpackChars :: ByteString -> String
unpackChars = foldrChunks ((++) . Strict.unpackWith Strict.w2c) []

-- | The sizes of the chunks that are read and built.
defaultChunkSize, smallChunkSize :: Int
defaultChunkSize = 32752
smallChunkSize = 4080
