{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | How characters are written as bytes.
module GHC.IO.Encoding.Types
  ( TextEncoding (..), Code (..), Decoded (..), lowBits, shiftUp, shiftDown, storeCode, loadCode
  , encodeUtf8, decodeUtf8, isSurrogate
  , utf8, char8, latin1, utf16le, utf16be, utf32le, utf32be, utf8Roundtrip, utf8_bom, utf16, utf32
  ) where

import GHC.Base
import GHC.Num
import GHC.Show

-- | An encoding in which a character takes at most four bytes.
data TextEncoding = TextEncoding
  { textEncodingName :: String
  , isUtf8 :: !Bool
  -- ^ Whether it is exactly UTF-8, so that packed text can skip the two functions.
  , afterMark :: [TextEncoding]
  -- ^ If the text starts with a byte-order mark, the encodings that it chooses between. The first is the default.
  , plainBelow :: !Int
  -- ^ A code point below this is its own byte, so handles need not call the two functions.
  , encodeChar :: Int -> Code
  -- ^ Empty for a code point that cannot be written.
  , decodeChar :: Code -> Decoded
  -- ^ Reads one character from the front of one to four bytes.
  }

instance Show TextEncoding where
  show = textEncodingName

-- | A count of bytes, and the bytes themselves, the first lowest.
data Code = Code !Int !Int

-- | The count of bytes that were read and their code point, or why there is none.
data Decoded = Decoded !Int !Int | Incomplete | Invalid

-- | That many low bits of a number.
lowBits :: Int -> Int -> Int
lowBits (I# count) (I# n) = I# (andI# n (uncheckedIShiftL# 1# count -# 1#))
{-# INLINE lowBits #-}

-- | Shifts by less than a word.
shiftUp, shiftDown :: Int -> Int -> Int
shiftUp (I# n) (I# count) = I# (uncheckedIShiftL# n count)
shiftDown (I# n) (I# count) = I# (uncheckedIShiftRL# n count)
{-# INLINE shiftUp #-}
{-# INLINE shiftDown #-}

-- | Stores the bytes of a code from an offset on, and gives the offset after them.
storeCode :: (Int -> Int -> IO ()) -> Int -> Code -> IO Int
storeCode store start (Code count code) = go start code
  where
    go !offset !bytes
      | offset == start + count = pure offset
      | otherwise = store offset bytes >> go (offset + 1) (bytes `shiftDown` 8)
{-# INLINE storeCode #-}

-- | Loads up to four of the bytes between two offsets.
loadCode :: (Int -> IO Int) -> Int -> Int -> IO Code
loadCode load start end = go 0 0
  where
    go !count !bytes
      | count == 4 || start + count == end = pure (Code count bytes)
      | otherwise = load (start + count) >>= \byte -> go (count + 1) (bytes + byte `shiftUp` (8 * count))
{-# INLINE loadCode #-}

-- | Whether UTF-16 reserves a code point for its pairs.
isSurrogate :: Int -> Bool
isSurrogate point = point `shiftDown` 11 == 0x1B

-- | The UTF-8 for a code point; empty for a surrogate.
encodeUtf8 :: Int -> Code
encodeUtf8 point
  | point < 0x80 = Code 1 point
  | point < 0x800 = go 2 0xC0 point 0
  | isSurrogate point = Code 0 0
  | point < 0x10000 = go 3 0xE0 point 0
  | otherwise = go 4 0xF0 point 0
  where
    go :: Int -> Int -> Int -> Int -> Code
    go !count !marker !rest !bytes
      | bytes `shiftDown` (8 * count - 1) /= 0 = Code count (bytes + marker + rest)
      | otherwise = go count marker (rest `shiftDown` 6) ((bytes + 0x80 + lowBits 6 rest) `shiftUp` 8)
{-# NOINLINE encodeUtf8 #-}

-- | The first character of some UTF-8.
decodeUtf8 :: Code -> Decoded
decodeUtf8 (Code available bytes)
  | first < 0x80 = Decoded 1 first
  | first < 0xC2 || first > 0xF4 = Invalid
  | first < 0xE0 = go 2 0x80 1 (first - 0xC0)
  | first < 0xF0 = go 3 0x800 1 (first - 0xE0)
  | otherwise = go 4 0x10000 1 (first - 0xF0)
  where
    !first = lowBits 8 bytes
    go :: Int -> Int -> Int -> Int -> Decoded
    go !count !least !seen !point
      | seen == count = if point < least || point > 0x10FFFF || isSurrogate point then Invalid else Decoded count point
      | seen == available = Incomplete
      | lowBits 2 (bytes `shiftDown` (8 * seen + 6)) /= 2 = Invalid
      | otherwise = go count least (seen + 1) (point `shiftUp` 6 + lowBits 6 (bytes `shiftDown` (8 * seen)))
{-# NOINLINE decodeUtf8 #-}

-- | UTF-8.
utf8 :: TextEncoding
utf8 = TextEncoding "UTF-8" True [] 0x80 encodeUtf8 decodeUtf8

-- | UTF-8 in which any other byte stands for a surrogate from U+DC80 on, so that every file name can be read.
utf8Roundtrip :: TextEncoding
utf8Roundtrip = TextEncoding "UTF-8" False [] 0x80 encode decode
  where
    encode point = if point >= 0xDC80 && point <= 0xDCFF then Code 1 (lowBits 8 point) else encodeUtf8 point
    decode code@(Code _ bytes) = case decodeUtf8 code of
      whole@Decoded {} -> whole
      _ -> Decoded 1 (0xDC00 + lowBits 8 bytes)

-- | One byte for each character, of which the high bits are dropped.
char8 :: TextEncoding
char8 = TextEncoding "ISO-8859-1" False [] 0x100 (Code 1 . lowBits 8) (\(Code _ bytes) -> Decoded 1 (lowBits 8 bytes))

-- | One byte for each character up to U+00FF.
latin1 :: TextEncoding
latin1 = char8 {encodeChar = \point -> if point < 0x100 then Code 1 point else Code 0 0}

-- | UTF-16 in either byte order, without a mark.
utf16le, utf16be :: TextEncoding
utf16le = utf16With "UTF16-LE" (lowBits 16)
utf16be = utf16With "UTF-16BE" swapBytes

utf16With :: String -> (Int -> Int) -> TextEncoding
utf16With name unit = TextEncoding name False [] 0 encode decode
  where
    encode point
      | isSurrogate point = Code 0 0
      | point < 0x10000 = Code 2 (unit point)
      | otherwise = Code 4 (unit (0xD7C0 + point `shiftDown` 10) + unit (0xDC00 + lowBits 10 point) `shiftUp` 16)
    decode (Code available bytes)
      | available < 2 = Incomplete
      | not (isSurrogate high) = Decoded 2 high
      | available < 4 = Incomplete
      | high < 0xDC00 && low >= 0xDC00 && isSurrogate low = Decoded 4 ((high - 0xD7C0) `shiftUp` 10 + lowBits 10 low)
      | otherwise = Invalid
      where
        high = unit bytes
        low = unit (bytes `shiftDown` 16)

-- | UTF-32 in either byte order, without a mark.
utf32le, utf32be :: TextEncoding
utf32le = utf32With "UTF-32LE" id
utf32be = utf32With "UTF-32BE" (\n -> swapBytes n `shiftUp` 16 + swapBytes (n `shiftDown` 16))

utf32With :: String -> (Int -> Int) -> TextEncoding
utf32With name unit = TextEncoding name False [] 0 encode decode
  where
    encode point = if isSurrogate point then Code 0 0 else Code 4 (unit point)
    decode (Code available bytes)
      | available < 4 = Incomplete
      | isSurrogate (unit bytes) || unit bytes > 0x10FFFF = Invalid
      | otherwise = Decoded 4 (unit bytes)

-- | Encodings that write a byte-order mark, and follow one that they read.
utf8_bom, utf16, utf32 :: TextEncoding
utf8_bom = marked "UTF-8BOM" utf8 []
utf16 = marked "UTF-16" utf16be [utf16le]
utf32 = marked "UTF-32" utf32be [utf32le]

marked :: String -> TextEncoding -> [TextEncoding] -> TextEncoding
marked name usual others = (named usual) {isUtf8 = False, afterMark = map named (usual : others)}
  where
    named encoding = encoding {textEncodingName = name}

swapBytes :: Int -> Int
swapBytes n = lowBits 8 n `shiftUp` 8 + lowBits 8 (n `shiftDown` 8)
