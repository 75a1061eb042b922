{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}

-- | Byte strings through pointers. A string that is not pinned is copied before its address is taken.
module Data.ByteString.Internal
  ( ByteString (PS), nullForeignPtr, create, createUptoN, createAndTrim, unsafeCreate, unsafeCreateUptoN, mallocByteString
  , toForeignPtr, fromForeignPtr, packBytes, packChars, unpackBytes, unpackChars
  , c2w, w2c, isSpaceWord8, isSpaceChar8, inlinePerformIO, accursedUnutterablePerformIO
  , memchr, memcmp, memcpy, memset
  ) where

import Data.ByteString.Type
import Data.Word
import Foreign.C.Types
import GHC.Bytes
import GHC.Exts (Int (..), sizeofMutableByteArray#, unsafeCoerce#)
import GHC.ForeignPtr
import GHC.IO
import GHC.IORef
import GHC.Ptr

-- | That many bytes, which an action writes.
create :: Int -> (Ptr Word8 -> IO ()) -> IO ByteString
create count write = createUptoN count ((count <$) . write)

-- | At most that many bytes, which an action writes and counts.
createUptoN, createAndTrim :: Int -> (Ptr Word8 -> IO Int) -> IO ByteString
createUptoN limit write = do
  bytes <- newPinnedStorage limit
  count <- withPinned bytes (\start -> write (start `plusPtr` origin))
  freeze bytes (origin + count)
createAndTrim = createUptoN

-- | 'create' outside 'IO'.
unsafeCreate :: Int -> (Ptr Word8 -> IO ()) -> ByteString
unsafeCreate count = unsafeDupablePerformIO . create count

-- | 'createUptoN' outside 'IO'.
unsafeCreateUptoN :: Int -> (Ptr Word8 -> IO Int) -> ByteString
unsafeCreateUptoN limit = unsafeDupablePerformIO . createUptoN limit

-- | Room for that many bytes.
mallocByteString :: Int -> IO (ForeignPtr a)
mallocByteString = mallocForeignPtrBytes

-- | A pointer, the offset of the first byte from it, and the count of bytes.
toForeignPtr :: ByteString -> (ForeignPtr Word8, Int, Int)
toForeignPtr string = unsafeDupablePerformIO $ do
  (bytes, offset) <-
    if isPinned string
      then pure (storage string)
      else newPinnedStorage (size string) >>= \copy -> (copy, origin) <$ copyInto copy origin string
  owner <- Owner (Just bytes) <$> newIORef []
  pure (ForeignPtr (bytesAddress bytes `plusPtr` offset) owner, 0, size string)

-- | That many bytes from an offset of a pointer. They are copied unless they are on the heap.
fromForeignPtr :: ForeignPtr Word8 -> Int -> Int -> ByteString
fromForeignPtr (ForeignPtr start (Owner (Just bytes@(Bytes array)) _)) offset count
  | first >= 0 && first + count <= I# (sizeofMutableByteArray# array) && count > 0 = BS (unsafeCoerce# array) first count
  where
    first = (start `minusPtr` bytesAddress bytes) + offset
fromForeignPtr owned offset count = produce count $ \bytes ->
  withForeignPtr owned (\start -> origin + count <$ copyFromPtr (start `plusPtr` offset) bytes origin count)

-- | A string as 'toForeignPtr' gives it and 'fromForeignPtr' takes it.
pattern PS :: ForeignPtr Word8 -> Int -> Int -> ByteString
pattern PS owned offset count <- (toForeignPtr -> (owned, offset, count))
  where
    PS owned offset count = fromForeignPtr owned offset count

-- | The pointer of a string of no bytes.
nullForeignPtr :: ForeignPtr Word8
nullForeignPtr = unsafePerformIO (newForeignPtr_ nullPtr)
{-# NOINLINE nullForeignPtr #-}

-- | The string of those bytes.
packBytes :: [Word8] -> ByteString
packBytes = packChars . map w2c
{-# INLINE packBytes #-}

-- | The bytes, lazily.
unpackBytes :: ByteString -> [Word8]
unpackBytes = unpackWith id
{-# INLINE unpackBytes #-}

-- | The bytes as characters, lazily.
unpackChars :: ByteString -> String
unpackChars = unpackWith w2c
{-# INLINE unpackChars #-}

-- | Whether a byte is white space in Latin-1.
isSpaceWord8 :: Word8 -> Bool
isSpaceWord8 byte = byte == 0x20 || byte - 0x09 <= 4 || byte == 0xA0
{-# INLINE isSpaceWord8 #-}

-- | Whether a character is white space in Latin-1.
isSpaceChar8 :: Char -> Bool
isSpaceChar8 c = c <= '\xFF' && isSpaceWord8 (c2w c)

-- | Other names of 'unsafeDupablePerformIO'.
inlinePerformIO, accursedUnutterablePerformIO :: IO a -> a
inlinePerformIO = unsafeDupablePerformIO
accursedUnutterablePerformIO = unsafeDupablePerformIO

-- | C's functions of these names.
foreign import ccall unsafe "memchr" memchr :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
foreign import ccall unsafe "memcmp" memcmp :: Ptr Word8 -> Ptr Word8 -> Int -> IO CInt
foreign import ccall unsafe "memcpy" memcpy :: Ptr Word8 -> Ptr Word8 -> Int -> IO ()
foreign import ccall unsafe "memset" memset :: Ptr Word8 -> Word8 -> CSize -> IO (Ptr Word8)
