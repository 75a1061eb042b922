-- | Numbers and byte strings, as the store's format gives them.
module Control.Gear.Store.Wire
  ( Output, written, writeNumber, writeCount, writeFixed, writeBytes
  , Input, newInput, readNumber, readCount, readFixed, readBytes, readMany, damaged, toUtf8, fromUtf8
  ) where

import Control.Monad
import Data.Bits
import Data.ByteString.Type
import Data.Char (chr, ord)
import Data.IORef
import Data.List (foldl')
import Data.Word
import GHC.Bytes
import GHC.IO.Exception

-- | An array that grows, and one word that says how much of it is used.
data Output = Output !(IORef Bytes) !Bytes

-- | What an action writes.
written :: (Output -> IO ()) -> IO ByteString
written write = do
  out@(Output array used) <- Output <$> (newStorage 47 >>= newIORef) <*> newBytes 8
  writeInt used 0 origin
  write out
  join (freeze <$> readIORef array <*> readInt used 0)

-- | Makes room for that many bytes. The action writes from an offset on, and gives the offset where it stopped.
withRoom :: Output -> Int -> (Bytes -> Int -> IO Int) -> IO ()
withRoom (Output array used) count write = do
  bytes <- readIORef array
  offset <- readInt used 0
  capacity <- sizeOfBytes bytes
  roomy <- if offset + count <= capacity then pure bytes else do
    larger <- newBytes (2 * offset + count)
    larger <$ (copyBytes bytes 0 larger 0 offset >> writeIORef array larger)
  write roomy offset >>= writeInt used 0
{-# INLINE withRoom #-}

-- | Seven bits a byte, the lowest first. The top bit of each byte but the last is set.
writeNumber :: Output -> Word64 -> IO ()
writeNumber out number = withRoom out 10 (go number)
  where
    go !rest bytes !offset
      | rest < 0x80 = offset + 1 <$ writeByte bytes offset (fromIntegral rest)
      | otherwise = writeByte bytes offset (fromIntegral rest .|. 0x80) >> go (rest `unsafeShiftR` 7) bytes (offset + 1)

-- | A number that is not negative.
writeCount :: Output -> Int -> IO ()
writeCount out = writeNumber out . fromIntegral

-- | That many of the low bytes of a word, the lowest first.
writeFixed :: Output -> Int -> Word64 -> IO ()
writeFixed out count word = withRoom out count $ \bytes offset ->
  offset + count <$ forM_ [0 .. count - 1]
    (\i -> writeByte bytes (offset + i) (fromIntegral (word `unsafeShiftR` (8 * i))))

-- | Their count, and the bytes.
writeBytes :: Output -> ByteString -> IO ()
writeBytes out string =
  writeCount out (size string) >> withRoom out (size string) (\bytes offset -> copyInto bytes offset string)

-- | A string, and one word that says how much of it has been read.
data Input = Input !ByteString !Bytes

-- | Starts at the first byte.
newInput :: ByteString -> IO Input
newInput string = newBytes 8 >>= \used -> Input string used <$ writeInt used 0 0

-- | For bytes that no codec wrote.
damaged :: IO a
damaged =
  ioError (IOError Nothing InappropriateType "get" "the store is damaged: a value cannot be read" Nothing Nothing)

advance :: Input -> Int -> IO ByteString
advance (Input string used) count = do
  offset <- readInt used 0
  when (count < 0 || count > size string - offset) damaged
  writeInt used 0 (offset + count)
  pure $! unsafeSlice offset (offset + count) string
{-# INLINE advance #-}

-- | The inverse of 'writeNumber'.
readNumber :: Input -> IO Word64
readNumber input = go 0 0
  where
    go !number !used = do
      byte <- (`unsafeIndex` 0) <$> advance input 1
      let !more = number .|. fromIntegral (byte .&. 0x7f) `unsafeShiftL` used
      if byte < 0x80 then pure more else if used < 63 then go more (used + 7) else damaged

-- | The inverse of 'writeCount'.
readCount :: Input -> IO Int
readCount input = readNumber input >>= \number ->
  if number > fromIntegral (maxBound @Int) then damaged else pure $! fromIntegral number

-- | The inverse of 'writeFixed'.
readFixed :: Input -> Int -> IO Word64
readFixed input count = do
  bytes <- advance input count
  pure $! foldl' (\word i -> word .|. fromIntegral (unsafeIndex bytes i) `unsafeShiftL` (8 * i)) 0 [0 .. count - 1]

-- | The inverse of 'writeBytes'. It shares the input's array.
readBytes :: Input -> IO ByteString
readBytes input = readCount input >>= advance input

-- | That many items, in constant stack.
readMany :: Int -> IO a -> IO [a]
readMany count item = go count []
  where
    go 0 items = pure $! reverse items
    go left items = item >>= \ !next -> go (left - 1) (next : items)

-- | UTF-8, in which a surrogate is a character like any other, so that no two strings are confused.
toUtf8 :: String -> ByteString
toUtf8 = packWith $ \bytes offset character ->
  let point = ord character
      spread count lead = do
        writeByte bytes offset (lead .|. point `unsafeShiftR` (6 * count))
        forM_ [1 .. count]
          (\i -> writeByte bytes (offset + i) (0x80 .|. point `unsafeShiftR` (6 * (count - i)) .&. 0x3f))
        pure (offset + count + 1)
   in if point < 0x80 then spread 0 0 else if point < 0x800 then spread 1 0xc0
      else if point < 0x10000 then spread 2 0xe0 else spread 3 0xf0

-- | The inverse of 'toUtf8'.
fromUtf8 :: ByteString -> String
fromUtf8 = go . unpackWith fromIntegral
  where
    go [] = []
    go (lead : rest)
      | lead < 0x80 = chr lead : go rest
      | otherwise =
          chr (foldl' (\point byte -> 64 * point + byte .&. 0x3f) (lead .&. 0x3f `shiftR` count) own) : go others
      where
        count = length (takeWhile (<= lead) [0xc0, 0xe0, 0xf0])
        (own, others) = splitAt count rest
