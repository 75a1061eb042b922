-- | Builders, and the steps that write into their buffers.
module Data.ByteString.Builder.Internal
  ( Builder, bounded, byteString, charUtf8, stringUtf8, flush, toLazyByteString, byteStringThreshold, buildBefore
  ) where

import Data.ByteString.Lazy.Internal
import qualified Data.ByteString.Type as S
import Data.Char (ord)
import Data.String
import GHC.Bytes
import GHC.IO
import GHC.IO.Encoding.Types

-- | Bytes that are joined in constant time. No chunk ends inside the bytes of one step.
newtype Builder = Builder (Step -> Step)

-- | Writes from a cursor on, and gives all the output from the start of the cursor's buffer.
type Step = Cursor -> IO ByteString

-- | A buffer, the offset to write at, and the offset of its end.
data Cursor = Cursor !Bytes !Int !Int

instance Semigroup Builder where
  Builder a <> later = Builder (a . run later)
  {-# INLINE (<>) #-}

instance Monoid Builder where
  mempty = Builder id

instance IsString Builder where
  fromString = stringUtf8

run :: Builder -> Step -> Step
run builder next !cursor = case builder of Builder write -> write next cursor
{-# INLINE run #-}

-- | Runs a step, when its output is needed, in a new buffer of that size.
fresh :: Int -> Step -> IO ByteString
fresh !capacity step =
  unsafeDupableInterleaveIO (S.newStorage capacity >>= \bytes -> step (Cursor bytes S.origin (S.origin + capacity)))

-- | Ends the cursor's chunk, and puts it in front of what follows.
close :: Cursor -> ByteString -> IO ByteString
close (Cursor bytes offset _) rest = (`chunk` rest) <$> S.freeze bytes offset

-- | Goes on in a buffer that has room for that many bytes. Buffers grow, so that short results stay cheap.
spill :: Int -> Step -> Step
spill !needed step cursor@(Cursor _ offset _) =
  fresh (max needed (min defaultChunkSize (4 * offset + 128))) step >>= close cursor
{-# NOINLINE spill #-}

-- | At most that many bytes, from an action that writes at an offset and gives the offset where it stopped.
bounded :: Int -> (Bytes -> Int -> IO Int) -> Builder
bounded !limit write = Builder $ \next ->
  let step cursor@(Cursor bytes offset end)
        | offset + limit > end = spill limit step cursor
        | otherwise = write bytes offset >>= \stop -> next $! Cursor bytes stop end
   in step
{-# INLINE bounded #-}

-- | The bytes of a strict string, which becomes a chunk of its own if it is large.
byteString :: S.ByteString -> Builder
byteString = byteStringThreshold (2 * smallChunkSize)

-- | The bytes of a strict string, which becomes a chunk of its own if it is longer than that.
byteStringThreshold :: Int -> S.ByteString -> Builder
byteStringThreshold limit string = Builder $ \next cursor ->
  if S.size string > limit
    then fresh smallChunkSize next >>= close cursor . Chunk string
    else run (bounded (S.size string) (\bytes offset -> S.copyInto bytes offset string)) next cursor

-- | A character in UTF-8.
charUtf8 :: Char -> Builder
charUtf8 c = bounded 4 $ \bytes offset ->
  if c < '\x80'
    then offset + 1 <$ writeByte bytes offset (ord c)
    else storeCode (writeByte bytes) offset (encode (ord c))
  where
    encode point
      | isSurrogate point =
          Code 3 (0x8080ED + lowBits 6 (point `shiftDown` 6) `shiftUp` 8 + lowBits 6 point `shiftUp` 16)
      | otherwise = encodeUtf8 point

-- | A string in UTF-8.
stringUtf8 :: String -> Builder
stringUtf8 string = Builder (\next -> let go [] = next; go (c : rest) = run (charUtf8 c) (go rest) in go string)

-- | Ends the current chunk.
flush :: Builder
flush = Builder (spill 0)

-- | The bytes, lazily.
toLazyByteString :: Builder -> ByteString
toLazyByteString = buildBefore 127 Empty

-- | The bytes in front of a string, starting in a buffer of that size.
buildBefore :: Int -> ByteString -> Builder -> ByteString
buildBefore size rest builder = unsafeDupablePerformIO (fresh size (run builder (`close` rest)))
{-# NOINLINE buildBefore #-}
