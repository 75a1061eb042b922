{-# LANGUAGE MagicHash, PatternSynonyms, ViewPatterns #-}

-- | Short byte strings as bare arrays.
module Data.ByteString.Short.Internal
  (ShortByteString (SBS), module Data.ByteString.Short, unsafeIndex, createFromPtr, copyToPtr) where

import Data.ByteString.Short
import qualified Data.ByteString.Type as B
import Data.Word (Word8)
import Foreign.Ptr (castPtr)
import Foreign.Storable (pokeByteOff)
import GHC.Bytes (Bytes (..), newPinnedBytes)
import GHC.Exts
import GHC.IO (unsafeDupablePerformIO)
import Prelude hiding (length, null)

-- | An array of just the string's bytes. It is a copy, in either direction.
pattern SBS :: ByteArray# -> ShortByteString
pattern SBS array <- (alone . fromShort -> B.BS array _ _)
  where
    SBS array = toShort (B.BS array 0 (I# (sizeofByteArray# array)))

-- | Pinned, since a string takes its array's first byte to say so if it is not zero.
alone :: B.ByteString -> B.ByteString
alone string = unsafeDupablePerformIO $ do
  bytes@(Bytes array) <- newPinnedBytes (B.size string)
  B.BS (unsafeCoerce# array) 0 (B.size string) <$ B.copyInto bytes 0 string

-- | 'index' with no check.
unsafeIndex :: ShortByteString -> Int -> Word8
unsafeIndex = B.unsafeIndex . fromShort

-- | A copy of that many bytes.
createFromPtr :: Ptr a -> Int -> IO ShortByteString
createFromPtr start count = packCStringLen (castPtr start, count)

-- | Takes the source and its offset, the target, then a count.
copyToPtr :: ShortByteString -> Int -> Ptr a -> Int -> IO ()
copyToPtr string offset target count = mapM_ (\i -> pokeByteOff target i (unsafeIndex string (offset + i))) [0 .. count - 1]
