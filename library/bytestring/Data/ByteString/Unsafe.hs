{-# LANGUAGE MagicHash #-}

-- | Operations on byte strings that check nothing.
module Data.ByteString.Unsafe
  ( unsafeHead, unsafeTail, unsafeInit, unsafeLast, unsafeIndex, unsafeTake, unsafeDrop
  , unsafeUseAsCString, unsafeUseAsCStringLen, unsafePackCString, unsafePackCStringLen
  , unsafePackMallocCString, unsafePackMallocCStringLen, unsafePackAddress, unsafePackAddressLen
  ) where

import Data.ByteString.Internal
import Data.ByteString.Type
import Data.Word
import Foreign.C.String
import Foreign.Marshal.Alloc
import GHC.Base (Addr#)
import GHC.Bytes
import GHC.ForeignPtr
import GHC.IO.NativeString
import GHC.Ptr

-- | The first and the last byte of a string that is not empty.
unsafeHead, unsafeLast :: ByteString -> Word8
unsafeHead string = unsafeIndex string 0
unsafeLast string = unsafeIndex string (size string - 1)
{-# INLINE unsafeHead #-}
{-# INLINE unsafeLast #-}

-- | A string that is not empty, without its first or its last byte.
unsafeTail, unsafeInit :: ByteString -> ByteString
unsafeTail = unsafeDrop 1
unsafeInit string = unsafeTake (size string - 1) string
{-# INLINE unsafeTail #-}
{-# INLINE unsafeInit #-}

-- | Lends the bytes, which need not end in a zero. Writes reach the string only if it is pinned.
unsafeUseAsCString :: ByteString -> (CString -> IO a) -> IO a
unsafeUseAsCString string action = case toForeignPtr string of
  (owned, offset, _) -> withForeignPtr owned (action . (`plusPtr` offset))

-- | 'unsafeUseAsCString' with the count.
unsafeUseAsCStringLen :: ByteString -> (CStringLen -> IO a) -> IO a
unsafeUseAsCStringLen string action = unsafeUseAsCString string (action . (,size string))

-- | A copy of a string of C. The second frees the original.
unsafePackCString, unsafePackMallocCString :: CString -> IO ByteString
unsafePackCString pointer = nativeLength pointer >>= curry unsafePackCStringLen pointer
unsafePackMallocCString pointer = unsafePackCString pointer <* free pointer

-- | A copy of a counted string of C. The second frees the original.
unsafePackCStringLen, unsafePackMallocCStringLen :: CStringLen -> IO ByteString
unsafePackCStringLen (pointer, count) = do
  bytes <- newStorage count
  copyFromPtr pointer bytes origin count
  freeze bytes (origin + count)
unsafePackMallocCStringLen counted = unsafePackCStringLen counted <* free (fst counted)

-- | A copy of a primitive string.
unsafePackAddress :: Addr# -> IO ByteString
unsafePackAddress address = unsafePackCString (Ptr address)

-- | A copy of that many bytes of a primitive string.
unsafePackAddressLen :: Int -> Addr# -> IO ByteString
unsafePackAddressLen count address = unsafePackCStringLen (Ptr address, count)
