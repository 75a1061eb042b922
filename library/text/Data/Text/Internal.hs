{-# LANGUAGE TypeFamilies #-}

-- | What a text is made of. Positions here count bytes, and lie between characters.
module Data.Text.Internal
  ( Text (..), utf8Bytes, fromValidUtf8, size, slice, cutAt, Iter (..), charAt, charBefore, skipChars, skipCharsBack
  , scanForward, scanBackward, writeChar, safe, pack, unpack, empty
  ) where

import Control.DeepSeq
import Data.Bits
import Data.ByteString.Type (ByteString, byteAt)
import qualified Data.ByteString.Type as B
import Data.Data.Listed
import GHC.Base (IsString (..), build, ord, unsafeChr)
import GHC.Bytes
import qualified GHC.Exts as Exts
import GHC.IO.Encoding.Types
import Text.Printf

-- | Valid UTF-8, whose bytes sort as its code points do.
newtype Text = Text ByteString
  deriving (Eq, Ord, Semigroup, Monoid, NFData)

instance Show Text where
  showsPrec precedence = showsPrec precedence . unpack

instance Read Text where
  readsPrec precedence input = [(pack string, rest) | (string, rest) <- readsPrec precedence input]

instance IsString Text where
  fromString = packLiteral

packLiteral :: String -> Text
packLiteral = pack
{-# NOINLINE packLiteral #-}

instance Exts.IsList Text where
  type Item Text = Char
  fromList = pack
  toList = unpack

instance Data Text where
  gfoldl = foldListed pack unpack
  gunfold = unfoldListed pack
  toConstr = listedConstr
  dataTypeOf = listedType "Data.Text.Text" "pack"

instance PrintfArg Text where
  formatArg = formatString . unpack

-- | The bytes.
utf8Bytes :: Text -> ByteString
utf8Bytes (Text bytes) = bytes
{-# INLINE utf8Bytes #-}

-- | Checks nothing.
fromValidUtf8 :: ByteString -> Text
fromValidUtf8 = Text
{-# INLINE fromValidUtf8 #-}

-- | The count of bytes.
size :: Text -> Int
size = B.size . utf8Bytes
{-# INLINE size #-}

-- | The text of no characters.
empty :: Text
empty = Text B.empty

-- | The characters from one position up to another.
slice :: Int -> Int -> Text -> Text
slice from to = Text . B.unsafeSlice from to . utf8Bytes
{-# INLINE slice #-}

-- | The characters before a position, and those after it.
cutAt :: Int -> Text -> (Text, Text)
cutAt !i !text = let !front = slice 0 i text; !back = slice i (size text) text in (front, back)
{-# INLINE cutAt #-}

-- | A character, and the position on its other side.
data Iter = Iter !Char !Int

-- | The character that starts at a position.
charAt :: Text -> Int -> Iter
charAt (Text bytes) i = case byteAt bytes i of
  first -> if first < 0x80 then Iter (unsafeChr first) (i + 1) else Iter (wideCharAt bytes i) (i + widthOf first)
{-# INLINE charAt #-}

widthOf :: Int -> Int
widthOf first
  | first < 0x80 = 1
  | first < 0xE0 = 2
  | first < 0xF0 = 3
  | otherwise = 4
{-# INLINE widthOf #-}

wideCharAt :: ByteString -> Int -> Char
wideCharAt !bytes !start = go (first .&. unsafeShiftR 0x7F width) (start + 1)
  where
    !first = byteAt bytes start
    !width = widthOf first
    go !point i =
      if i == start + width then unsafeChr point else go (unsafeShiftL point 6 .|. byteAt bytes i .&. 0x3F) (i + 1)
{-# NOINLINE wideCharAt #-}

-- | The character that ends at a position.
charBefore :: Text -> Int -> Iter
charBefore text i = let !start = previous text i in case charAt text start of Iter c _ -> Iter c start
{-# INLINE charBefore #-}

previous :: Text -> Int -> Int
previous text i = if byteAt (utf8Bytes text) (i - 1) .&. 0xC0 == 0x80 then previous text (i - 1) else i - 1

-- | The position that many characters from the front or from the back, or the other end.
skipChars, skipCharsBack :: Int -> Text -> Int
skipChars count !text = go count 0
  where
    go n !i = if n <= 0 || i == size text then i else go (n - 1) (i + widthOf (byteAt (utf8Bytes text) i))
skipCharsBack count !text = go count (size text)
  where
    go n !i = if n <= 0 || i == 0 then i else go (n - 1) (previous text i)

-- | Where the longest prefix whose characters pass a test ends, and where the longest such suffix starts.
scanForward, scanBackward :: (Char -> Bool) -> Text -> Int
scanForward passes !text = go 0
  where
    go i = if i == size text then i else case charAt text i of Iter c next -> if passes c then go next else i
scanBackward passes !text = go (size text)
  where
    go i = if i == 0 then i else case charBefore text i of Iter c next -> if passes c then go next else i
{-# INLINE scanForward #-}
{-# INLINE scanBackward #-}

-- | Replaces a surrogate, which a text cannot hold.
safe :: Char -> Char
safe c = if isSurrogate (ord c) then '\xFFFD' else c

-- | Writes a character at an offset, and gives the offset after it.
writeChar :: Bytes -> Int -> Char -> IO Int
writeChar bytes offset c = if c < '\x80' then offset + 1 <$ writeByte bytes offset (ord c) else writeWide bytes offset c
{-# INLINE writeChar #-}

writeWide :: Bytes -> Int -> Char -> IO Int
writeWide !bytes !offset !c = storeCode (writeByte bytes) offset (encodeUtf8 (ord (safe c)))
{-# NOINLINE writeWide #-}

-- | The text of those characters.
pack :: String -> Text
pack = Text . B.packWith writeChar
{-# INLINE pack #-}

-- | The characters, lazily.
unpack :: Text -> String
unpack !text = build $ \cons nil ->
  let go !i = if i == size text then nil else case charAt text i of Iter c next -> cons c (go next) in go 0
{-# INLINE unpack #-}
