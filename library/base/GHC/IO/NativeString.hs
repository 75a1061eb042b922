{-# LANGUAGE NoImplicitPrelude #-}

-- | Strings as the operating system takes and gives them: file names, arguments and the environment.
module GHC.IO.NativeString (withNativeString, peekNativeString, encodeString, decodeString, nativeLength) where

import Data.Maybe (fromMaybe, maybe)
import GHC.Base
import GHC.Bytes
import GHC.IO.Encoding.Types
import GHC.List
import GHC.Num
import GHC.Ptr

-- | Gives an action a string that ends in a zero byte.
withNativeString :: String -> (Ptr a -> IO b) -> IO b
withNativeString string action = encodeString utf8Roundtrip string >>= \(bytes, _) -> withPinned bytes action

-- | Reads a string that ends in a zero byte.
peekNativeString :: Ptr a -> IO String
peekNativeString pointer = nativeLength pointer >>= decodeString utf8Roundtrip pointer
{-# NOINLINE peekNativeString #-}

-- | A pinned array that ends in a zero byte, and its length without that. Drops what cannot be encoded.
encodeString :: TextEncoding -> String -> IO (Bytes, Int)
encodeString encoding string = do
  bytes <- newPinnedBytes (4 * length string + 1)
  let go !offset [] = (bytes, offset) <$ writeByte bytes offset 0
      go !offset (c : rest) = storeCode (writeByte bytes) offset (encode (ord c)) >>= (`go` rest)
  go 0 string
  where
    encode point = case encodeChar encoding point of
      none@(Code 0 _) -> fromMaybe none (recoverCode encoding point)
      code -> code
{-# NOINLINE encodeString #-}

-- | Reads that many bytes. Drops what cannot be decoded.
decodeString :: TextEncoding -> Ptr a -> Int -> IO String
decodeString encoding pointer size = go 0
  where
    go offset
      | offset >= size = pure []
      | otherwise = do
          code@(Code _ bytes) <- loadCode (peekByte pointer) offset size
          case decodeChar encoding code of
            Decoded count point -> fmap (unsafeChr point :) (go (offset + count))
            _ -> fmap (maybe id (:) (recoverByte encoding (lowBits 8 bytes))) (go (offset + 1))

-- | The count of bytes before the first zero.
foreign import ccall unsafe "strlen" nativeLength :: Ptr a -> IO Int
