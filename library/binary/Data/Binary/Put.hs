-- | Writing bytes. A name ends in its byte order: big-endian, little-endian, or that of the host.
module Data.Binary.Put
  ( Put, PutM (..), runPut, runPutM, putBuilder, execPut, flush, putByteString, putLazyByteString
  , putShortByteString, putCharUtf8, putStringUtf8, putWord8, putInt8, putWord16be, putWord16le, putWord16host
  , putWord32be, putWord32le, putWord32host, putWord64be, putWord64le, putWord64host, putInt16be, putInt16le
  , putInt16host, putInt32be, putInt32le, putInt32host, putInt64be, putInt64le, putInt64host, putWordhost
  , putInthost, putFloatbe, putFloatle, putFloathost, putDoublebe, putDoublele, putDoublehost
  ) where

import Control.Monad (ap)
import Data.ByteString (ByteString)
import Data.ByteString.Builder (Builder, toLazyByteString)
import qualified Data.ByteString.Builder as B
import qualified Data.ByteString.Builder.Extra as B
import qualified Data.ByteString.Lazy as L
import Data.ByteString.Short (ShortByteString)
import Data.Int
import Data.Word

-- | A result, and the bytes that were written on the way to it.
newtype PutM a = Put {unPut :: (a, Builder)}

type Put = PutM ()

instance Functor PutM where
  fmap f (Put ~(x, bytes)) = Put (f x, bytes)

instance Applicative PutM where
  pure x = Put (x, mempty)
  (<*>) = ap
  Put ~(_, first) *> Put ~(y, second) = Put (y, first <> second)

instance Monad PutM where
  Put ~(x, first) >>= next = let Put ~(y, second) = next x in Put (y, first <> second)
  (>>) = (*>)

instance Semigroup Put where
  (<>) = (*>)

instance Monoid Put where
  mempty = pure ()

runPut :: Put -> L.ByteString
runPut = toLazyByteString . execPut

runPutM :: PutM a -> (a, L.ByteString)
runPutM = fmap toLazyByteString . unPut

execPut :: PutM a -> Builder
execPut = snd . unPut

putBuilder :: Builder -> Put
putBuilder bytes = Put ((), bytes)

-- | Ends a chunk of the lazy result.
flush :: Put
flush = putBuilder B.flush

putByteString :: ByteString -> Put
putByteString = putBuilder . B.byteString

putLazyByteString :: L.ByteString -> Put
putLazyByteString = putBuilder . B.lazyByteString

putShortByteString :: ShortByteString -> Put
putShortByteString = putBuilder . B.shortByteString

putCharUtf8 :: Char -> Put
putCharUtf8 = putBuilder . B.charUtf8

putStringUtf8 :: String -> Put
putStringUtf8 = putBuilder . B.stringUtf8

putWord8 :: Word8 -> Put
putWord8 = putBuilder . B.word8

putInt8 :: Int8 -> Put
putInt8 = putBuilder . B.int8

putWord16be, putWord16le, putWord16host :: Word16 -> Put
putWord16be = putBuilder . B.word16BE
putWord16le = putBuilder . B.word16LE
putWord16host = putWord16le

putWord32be, putWord32le, putWord32host :: Word32 -> Put
putWord32be = putBuilder . B.word32BE
putWord32le = putBuilder . B.word32LE
putWord32host = putWord32le

putWord64be, putWord64le, putWord64host :: Word64 -> Put
putWord64be = putBuilder . B.word64BE
putWord64le = putBuilder . B.word64LE
putWord64host = putWord64le

putInt16be, putInt16le, putInt16host :: Int16 -> Put
putInt16be = putBuilder . B.int16BE
putInt16le = putBuilder . B.int16LE
putInt16host = putInt16le

putInt32be, putInt32le, putInt32host :: Int32 -> Put
putInt32be = putBuilder . B.int32BE
putInt32le = putBuilder . B.int32LE
putInt32host = putInt32le

putInt64be, putInt64le, putInt64host :: Int64 -> Put
putInt64be = putBuilder . B.int64BE
putInt64le = putBuilder . B.int64LE
putInt64host = putInt64le

putFloatbe, putFloatle, putFloathost :: Float -> Put
putFloatbe = putBuilder . B.floatBE
putFloatle = putBuilder . B.floatLE
putFloathost = putFloatle

putDoublebe, putDoublele, putDoublehost :: Double -> Put
putDoublebe = putBuilder . B.doubleBE
putDoublele = putBuilder . B.doubleLE
putDoublehost = putDoublele

putWordhost :: Word -> Put
putWordhost = putWord64le . fromIntegral

putInthost :: Int -> Put
putInthost = putInt64le . fromIntegral
