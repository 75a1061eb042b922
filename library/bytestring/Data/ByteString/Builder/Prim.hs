-- | Encodings of single values, and the builders that apply them. Here an encoding is simply a function to a builder.
module Data.ByteString.Builder.Prim
  ( FixedPrim, char8, charUtf8, primBounded, primFixed, primMapByteStringBounded, primMapByteStringFixed
  , primMapLazyByteStringBounded, primMapLazyByteStringFixed, primMapListBounded, primMapListFixed
  , primUnfoldrBounded, primUnfoldrFixed, char7, doubleHexFixed, floatHexFixed, int16Dec, int16HexFixed, int32Dec
  , int32HexFixed, int64Dec, int64HexFixed, int8Dec, int8HexFixed, intDec, word16Dec, word16Hex, word16HexFixed
  , word32Dec, word32Hex, word32HexFixed, word64Dec, word64Hex, word64HexFixed, word8Dec, word8Hex, word8HexFixed
  , wordDec, wordHex, doubleBE, doubleHost, doubleLE, floatBE, floatHost, floatLE, int16BE, int16Host, int16LE
  , int32BE, int32Host, int32LE, int64BE, int64Host, int64LE, int8, intHost, word16BE, word16Host, word16LE, word32BE
  , word32Host, word32LE, word64BE, word64Host, word64LE, word8, wordHost, (>$<), (>*<), condB, eitherB, emptyB
  , emptyF, liftFixedToBounded, BoundedPrim
  ) where

import qualified Data.ByteString as S
import Data.ByteString.Builder (Builder)
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Builder.Extra as Builder
import qualified Data.ByteString.Lazy as L
import Data.Int
import Data.List (unfoldr)
import Data.Word

infixl 4 >$<
infixr 5 >*<

-- | An encoding that says, in its first parameter, whether its length is always the same.
newtype Encoding length a = Encoding (a -> Builder)

data FixedLength
data BoundedLength

type FixedPrim = Encoding FixedLength
type BoundedPrim = Encoding BoundedLength

-- | Encodes what a function makes of a value.
(>$<) :: (b -> a) -> Encoding length a -> Encoding length b
f >$< Encoding encode = Encoding (encode . f)

-- | Encodes one value after another.
(>*<) :: Encoding length a -> Encoding length b -> Encoding length (a, b)
Encoding first >*< Encoding second = Encoding (\(a, b) -> first a <> second b)

-- | Forgets that the length is always the same.
liftFixedToBounded :: FixedPrim a -> BoundedPrim a
liftFixedToBounded (Encoding encode) = Encoding encode

-- | No bytes.
emptyF :: FixedPrim a
emptyF = Encoding mempty

-- | No bytes.
emptyB :: BoundedPrim a
emptyB = Encoding mempty

-- | An encoding for each side.
eitherB :: BoundedPrim a -> BoundedPrim b -> BoundedPrim (Either a b)
eitherB left right = Encoding (either (primBounded left) (primBounded right))

-- | The first encoding for the values that pass a test, and the second for the others.
condB :: (a -> Bool) -> BoundedPrim a -> BoundedPrim a -> BoundedPrim a
condB test yes no = Encoding (\a -> primBounded (if test a then yes else no) a)

-- * Builders

primFixed :: FixedPrim a -> a -> Builder
primFixed (Encoding encode) = encode

primMapListFixed :: FixedPrim a -> [a] -> Builder
primMapListFixed = foldMap . primFixed

primUnfoldrFixed :: FixedPrim b -> (a -> Maybe (b, a)) -> a -> Builder
primUnfoldrFixed encoding grow = primMapListFixed encoding . unfoldr grow

primMapByteStringFixed :: FixedPrim Word8 -> S.ByteString -> Builder
primMapByteStringFixed encoding = primMapListFixed encoding . S.unpack

primMapLazyByteStringFixed :: FixedPrim Word8 -> L.ByteString -> Builder
primMapLazyByteStringFixed encoding = primMapListFixed encoding . L.unpack

primBounded :: BoundedPrim a -> a -> Builder
primBounded (Encoding encode) = encode

primMapListBounded :: BoundedPrim a -> [a] -> Builder
primMapListBounded = foldMap . primBounded

primUnfoldrBounded :: BoundedPrim b -> (a -> Maybe (b, a)) -> a -> Builder
primUnfoldrBounded encoding grow = primMapListBounded encoding . unfoldr grow

primMapByteStringBounded :: BoundedPrim Word8 -> S.ByteString -> Builder
primMapByteStringBounded encoding = primMapListBounded encoding . S.unpack

primMapLazyByteStringBounded :: BoundedPrim Word8 -> L.ByteString -> Builder
primMapLazyByteStringBounded encoding = primMapListBounded encoding . L.unpack

-- * The encodings of "Data.ByteString.Builder"

charUtf8 :: BoundedPrim Char
charUtf8 = Encoding Builder.charUtf8

char8, char7 :: FixedPrim Char
char8 = Encoding Builder.char8
char7 = Encoding Builder.char7

doubleHexFixed, doubleBE, doubleHost, doubleLE :: FixedPrim Double
doubleHexFixed = Encoding Builder.doubleHexFixed
doubleBE = Encoding Builder.doubleBE
doubleHost = Encoding Builder.doubleHost
doubleLE = Encoding Builder.doubleLE

floatHexFixed, floatBE, floatHost, floatLE :: FixedPrim Float
floatHexFixed = Encoding Builder.floatHexFixed
floatBE = Encoding Builder.floatBE
floatHost = Encoding Builder.floatHost
floatLE = Encoding Builder.floatLE

intDec :: BoundedPrim Int
intDec = Encoding Builder.intDec

intHost :: FixedPrim Int
intHost = Encoding Builder.intHost

int16Dec :: BoundedPrim Int16
int16Dec = Encoding Builder.int16Dec

int16HexFixed, int16BE, int16Host, int16LE :: FixedPrim Int16
int16HexFixed = Encoding Builder.int16HexFixed
int16BE = Encoding Builder.int16BE
int16Host = Encoding Builder.int16Host
int16LE = Encoding Builder.int16LE

int32Dec :: BoundedPrim Int32
int32Dec = Encoding Builder.int32Dec

int32HexFixed, int32BE, int32Host, int32LE :: FixedPrim Int32
int32HexFixed = Encoding Builder.int32HexFixed
int32BE = Encoding Builder.int32BE
int32Host = Encoding Builder.int32Host
int32LE = Encoding Builder.int32LE

int64Dec :: BoundedPrim Int64
int64Dec = Encoding Builder.int64Dec

int64HexFixed, int64BE, int64Host, int64LE :: FixedPrim Int64
int64HexFixed = Encoding Builder.int64HexFixed
int64BE = Encoding Builder.int64BE
int64Host = Encoding Builder.int64Host
int64LE = Encoding Builder.int64LE

int8Dec :: BoundedPrim Int8
int8Dec = Encoding Builder.int8Dec

int8HexFixed, int8 :: FixedPrim Int8
int8HexFixed = Encoding Builder.int8HexFixed
int8 = Encoding Builder.int8

wordDec, wordHex :: BoundedPrim Word
wordDec = Encoding Builder.wordDec
wordHex = Encoding Builder.wordHex

wordHost :: FixedPrim Word
wordHost = Encoding Builder.wordHost

word16Dec, word16Hex :: BoundedPrim Word16
word16Dec = Encoding Builder.word16Dec
word16Hex = Encoding Builder.word16Hex

word16HexFixed, word16BE, word16Host, word16LE :: FixedPrim Word16
word16HexFixed = Encoding Builder.word16HexFixed
word16BE = Encoding Builder.word16BE
word16Host = Encoding Builder.word16Host
word16LE = Encoding Builder.word16LE

word32Dec, word32Hex :: BoundedPrim Word32
word32Dec = Encoding Builder.word32Dec
word32Hex = Encoding Builder.word32Hex

word32HexFixed, word32BE, word32Host, word32LE :: FixedPrim Word32
word32HexFixed = Encoding Builder.word32HexFixed
word32BE = Encoding Builder.word32BE
word32Host = Encoding Builder.word32Host
word32LE = Encoding Builder.word32LE

word64Dec, word64Hex :: BoundedPrim Word64
word64Dec = Encoding Builder.word64Dec
word64Hex = Encoding Builder.word64Hex

word64HexFixed, word64BE, word64Host, word64LE :: FixedPrim Word64
word64HexFixed = Encoding Builder.word64HexFixed
word64BE = Encoding Builder.word64BE
word64Host = Encoding Builder.word64Host
word64LE = Encoding Builder.word64LE

word8Dec, word8Hex :: BoundedPrim Word8
word8Dec = Encoding Builder.word8Dec
word8Hex = Encoding Builder.word8Hex

word8HexFixed, word8 :: FixedPrim Word8
word8HexFixed = Encoding Builder.word8HexFixed
word8 = Encoding Builder.word8
