{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | How characters are written as bytes.
module GHC.IO.Encoding.Types
  ( TextEncoding (..), Code (..), Decoded (..), lowBits, shiftUp, shiftDown, storeCode, loadCode
  , Recovery (..), recovering, recoverByte, recoverCode, encodeUtf8, decodeUtf8, isSurrogate
  , utf8, ascii, char8, latin1, utf16le, utf16be, utf32le, utf32be, utf8Roundtrip, utf8_bom, utf16, utf32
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
  , recovery :: !Recovery
  }

instance Show TextEncoding where
  show = textEncodingName

-- | A count of bytes, and the bytes themselves, the first lowest.
data Code = Code !Int !Int

-- | The count of bytes that were read and their code point, or why there is none.
data Decoded = Decoded !Int !Int | Incomplete | Invalid

-- | What becomes of a byte that cannot be read, and of a character that cannot be written.
data Recovery
  = Refuse
  | Ignore
  | Transliterate -- ^ U+FFFD is read, and a question mark is written.
  | Roundtrip -- ^ A byte beyond ASCII stands for a surrogate from U+DC80 on.

-- | The same encoding with another way to recover.
recovering :: Recovery -> TextEncoding -> TextEncoding
recovering Refuse encoding = encoding
recovering way encoding =
  encoding {isUtf8 = False, afterMark = map (recovering way) (afterMark encoding), recovery = way}

-- | The character that stands for a byte that cannot be read, if one does.
recoverByte :: TextEncoding -> Int -> Maybe Char
recoverByte encoding byte = case recovery encoding of
  Transliterate -> Just '\xFFFD'
  Roundtrip -> Just (unsafeChr (if byte < 0x80 then byte else 0xDC00 + byte))
  _ -> Nothing

-- | The bytes that stand for a code point that cannot be written, unless it is refused.
recoverCode :: TextEncoding -> Int -> Maybe Code
recoverCode encoding point = case recovery encoding of
  Ignore -> Just (Code 0 0)
  Transliterate -> Just (encodeChar encoding (ord '?'))
  Roundtrip | point >= 0xDC80 && point <= 0xDCFF -> Just (Code 1 (lowBits 8 point))
  _ -> Nothing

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
utf8 = TextEncoding "UTF-8" True [] 0x80 encodeUtf8 decodeUtf8 Refuse

-- | UTF-8 in which every file name can be read.
utf8Roundtrip :: TextEncoding
utf8Roundtrip = utf8 {isUtf8 = False, recovery = Roundtrip}

-- | One byte for each character, of which the high bits are dropped.
char8 :: TextEncoding
char8 = latin1 {encodeChar = Code 1 . lowBits 8}

-- | One byte for each character up to U+007F, or up to U+00FF.
ascii, latin1 :: TextEncoding
ascii = bytesBelow "ASCII" 0x80
latin1 = bytesBelow "ISO-8859-1" 0x100

bytesBelow :: String -> Int -> TextEncoding
bytesBelow name limit = TextEncoding name False [] limit encode decode Refuse
  where
    encode point = if point < limit then Code 1 point else Code 0 0
    decode (Code _ bytes) = if lowBits 8 bytes < limit then Decoded 1 (lowBits 8 bytes) else Invalid

-- | UTF-16 in either byte order, without a mark.
utf16le, utf16be :: TextEncoding
utf16le = utf16With "UTF16-LE" (lowBits 16)
utf16be = utf16With "UTF-16BE" swapBytes

utf16With :: String -> (Int -> Int) -> TextEncoding
utf16With name unit = TextEncoding name False [] 0 encode decode Refuse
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
utf32With name unit = TextEncoding name False [] 0 encode decode Refuse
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
