{-# LANGUAGE MagicHash, TypeFamilies, UnboxedTuples #-}

-- | What a byte string is made of, and the unchecked operations that the rest are built from.
--
-- A string is a slice of a heap array. The array's first byte is no part of any string: it says whether the array
-- is pinned, so that C can be given its address without a copy.
module Data.ByteString.Type
  ( ByteString (..), size, empty, byteAt, unsafeIndex, unsafeSlice, unsafeTake, unsafeDrop, storage, isPinned
  , origin, newStorage, newPinnedStorage, freeze, copyInto, generate, produce, packWith, packChars, unpackWith
  , append, concatenate, findByte, countByte, findSubstring, scanForward, scanBackward, c2w, w2c
  ) where

import Control.DeepSeq
import Data.Data.Listed
import Data.List (foldl')
import Data.Semigroup (Semigroup (..))
import GHC.Base hiding (empty, foldr, mapM, sequence)
import GHC.Bytes
import qualified GHC.Exts as Exts
import GHC.IO
import GHC.Word

-- | An array, the offset of the first byte, and the count of bytes.
data ByteString = BS ByteArray# !Int !Int

instance Eq ByteString where
  a == b = size a == size b && compareFirst (size a) a b == 0

instance Ord ByteString where
  compare a b = compare (compareFirst (min (size a) (size b)) a b) 0 <> compare (size a) (size b)

instance Show ByteString where
  showsPrec precedence = showsPrec precedence . unpackWith w2c

instance Read ByteString where
  readsPrec precedence text = [(packChars string, rest) | (string, rest) <- readsPrec precedence text]

instance Semigroup ByteString where
  (<>) = append
  stimes count string
    | count < 0 = errorWithoutStackTrace "stimes: non-negative multiplier expected"
    | total == 0 = empty
    | total > toInteger (maxBound :: Int) = errorWithoutStackTrace "stimes: size overflow"
    | otherwise = produce (fromInteger total) (go origin (fromIntegral count :: Int))
    where
      total = toInteger count * toInteger (size string)
      go !end 0 _ = pure end
      go !end left !bytes = copyInto bytes end string >>= \next -> go next (left - 1) bytes

instance Monoid ByteString where
  mempty = empty
  mconcat = concatenate

instance IsString ByteString where
  fromString = packLiteral

packLiteral :: String -> ByteString
packLiteral = packChars
{-# NOINLINE packLiteral #-}

instance Exts.IsList ByteString where
  type Item ByteString = Word8
  fromList = packChars . map w2c
  toList = unpackWith id

instance Data ByteString where
  gfoldl = foldListed (packChars . map w2c) (unpackWith id)
  gunfold = unfoldListed (packChars . map w2c)
  toConstr = listedConstr
  dataTypeOf = listedType "Data.ByteString.ByteString" "pack"

instance NFData ByteString where
  rnf = rwhnf

-- | The count of bytes.
size :: ByteString -> Int
size (BS _ _ count) = count
{-# INLINE size #-}

-- | The string of no bytes.
empty :: ByteString
empty = produce 0 (\_ -> pure origin)
{-# NOINLINE empty #-}

-- | The byte at a position.
unsafeIndex :: ByteString -> Int -> Word8
unsafeIndex (BS array (I# offset) _) (I# i) = W8# (indexWord8Array# array (offset +# i))
{-# INLINE unsafeIndex #-}

-- | The byte at a position, as a number.
byteAt :: ByteString -> Int -> Int
byteAt string i = fromIntegral (unsafeIndex string i)
{-# INLINE byteAt #-}

-- | The bytes from one position up to another.
unsafeSlice :: Int -> Int -> ByteString -> ByteString
unsafeSlice from to (BS array offset _) = BS array (offset + from) (to - from)
{-# INLINE unsafeSlice #-}

-- | The bytes before a position, and those from it on.
unsafeTake, unsafeDrop :: Int -> ByteString -> ByteString
unsafeTake = unsafeSlice 0
unsafeDrop count string = unsafeSlice count (size string) string
{-# INLINE unsafeTake #-}
{-# INLINE unsafeDrop #-}

-- | The array and the offset of the first byte, for reading.
storage :: ByteString -> (Bytes, Int)
storage (BS array offset _) = (Bytes (unsafeCoerce# array), offset)
{-# INLINE storage #-}

-- | Whether the array never moves.
isPinned :: ByteString -> Bool
isPinned (BS array _ _) = W8# (indexWord8Array# array 0#) /= 0

-- | The first offset of an array that a string may use.
origin :: Int
origin = 1

-- | An array with room for that many bytes from 'origin' on.
newStorage, newPinnedStorage :: Int -> IO Bytes
newStorage count = newBytes (origin + count) >>= \bytes -> bytes <$ writeByte bytes 0 0
newPinnedStorage count = newPinnedBytes (origin + count) >>= \bytes -> bytes <$ writeByte bytes 0 1
{-# INLINE newStorage #-}

-- | The bytes from 'origin' up to an offset. The rest of the array is given back.
freeze :: Bytes -> Int -> IO ByteString
freeze whole@(Bytes bytes) end = do
  shrinkBytes whole end
  IO $ \s -> case unsafeFreezeByteArray# bytes s of
    (# t, array #) -> case BS array origin (end - origin) of !string -> (# t, string #)
{-# INLINE freeze #-}

-- | Copies a string to an offset of an array, and gives the offset after it.
copyInto :: Bytes -> Int -> ByteString -> IO Int
copyInto target offset string = case storage string of
  (source, from) -> copyBytes source from target offset (size string) >> (pure $! offset + size string)
{-# INLINE copyInto #-}

-- | At most that many bytes, from an action that writes from 'origin' on and gives the offset where it stopped.
produce :: Int -> (Bytes -> IO Int) -> ByteString
produce limit write = unsafeDupablePerformIO (newStorage limit >>= \bytes -> write bytes >>= freeze bytes)
{-# INLINE produce #-}

-- | That many bytes, each a function of its position.
generate :: Int -> (Int -> Word8) -> ByteString
generate !count byte = produce count $ \bytes ->
  let go i = if i < count then writeByte bytes (origin + i) (fromIntegral (byte i)) >> go (i + 1) else pure (origin + i)
   in go 0
{-# INLINE generate #-}

-- | Packs a list in one pass. The function writes at most four bytes for an element and gives the next offset.
packWith :: (Bytes -> Int -> a -> IO Int) -> [a] -> ByteString
packWith write list = unsafeDupablePerformIO (newStorage 31 >>= \bytes -> foldr step finish list bytes origin)
  where
    finish !bytes !end = freeze bytes end
    step x rest = oneShot $ \ !bytes -> oneShot $ \ !end -> do
      capacity <- sizeOfBytes bytes
      !roomy <- if end + 4 > capacity then grow bytes end else pure bytes
      write roomy end x >>= rest roomy
{-# INLINE packWith #-}

grow :: Bytes -> Int -> IO Bytes
grow !bytes !used = newBytes (2 * used) >>= \larger -> larger <$ copyBytes bytes 0 larger 0 used
{-# NOINLINE grow #-}

-- | The low byte of each character.
packChars :: String -> ByteString
packChars = packWith (\bytes end c -> end + 1 <$ writeByte bytes end (ord c))
{-# INLINE packChars #-}

-- | A cheap function of each byte, lazily.
unpackWith :: (Word8 -> a) -> ByteString -> [a]
unpackWith convert !string = build $ \cons nil ->
  let go !i = if i < size string then case convert (unsafeIndex string i) of !x -> cons x (go (i + 1)) else nil in go 0
{-# INLINE unpackWith #-}

-- | One string after another.
append :: ByteString -> ByteString -> ByteString
append a b
  | size a == 0 = b
  | size b == 0 = a
  | otherwise = produce (size a + size b) (\bytes -> copyInto bytes origin a >>= \middle -> copyInto bytes middle b)

-- | The strings one after another.
concatenate :: [ByteString] -> ByteString
concatenate [] = empty
concatenate [only] = only
concatenate strings = produce (foldl' (\total string -> total + size string) 0 strings) (go origin strings)
  where
    go !end [] _ = pure end
    go !end (string : rest) !bytes = copyInto bytes end string >>= \next -> go next rest bytes

-- | Negative, zero or positive. Most keys differ early, and there a call of C would cost more than it saves.
compareFirst :: Int -> ByteString -> ByteString -> Int
compareFirst !count a@(BS left i _) b@(BS right j _) = go 0
  where
    go n
      | n == count = 0
      | n == 12 = compareBytes left i right j count
      | byteAt a n == byteAt b n = go (n + 1)
      | otherwise = byteAt a n - byteAt b n

-- | The first position of a byte, or the size.
findByte :: Word8 -> ByteString -> Int
findByte byte (BS array offset count) = case firstByte array offset count byte of i -> if i < 0 then count else i
{-# INLINE findByte #-}

-- | How often a byte occurs.
countByte :: Word8 -> ByteString -> Int
countByte byte (BS array offset count) = occurrences array offset count byte

-- | The first position of the first string in the second, or -1.
findSubstring :: ByteString -> ByteString -> Int
findSubstring (BS needle from width) (BS array offset count) = firstBytes array offset count needle from width

-- | The length of the longest prefix whose bytes pass a test.
scanForward :: (Word8 -> Bool) -> ByteString -> Int
scanForward passes !string = go 0
  where
    go i = if i < size string && (passes $! unsafeIndex string i) then go (i + 1) else i
{-# INLINE scanForward #-}

-- | Where the longest suffix whose bytes pass a test starts.
scanBackward :: (Word8 -> Bool) -> ByteString -> Int
scanBackward passes !string = go (size string)
  where
    go i = if i > 0 && (passes $! unsafeIndex string (i - 1)) then go (i - 1) else i
{-# INLINE scanBackward #-}

-- | A character's low byte.
c2w :: Char -> Word8
c2w = fromIntegral . ord
{-# INLINE c2w #-}

-- | A byte as a character of Latin-1.
w2c :: Word8 -> Char
w2c = unsafeChr . fromIntegral
{-# INLINE w2c #-}

foreign import ccall unsafe "idler_compare_bytes" compareBytes :: ByteArray# -> Int -> ByteArray# -> Int -> Int -> Int
foreign import ccall unsafe "idler_find_byte" firstByte :: ByteArray# -> Int -> Int -> Word8 -> Int
foreign import ccall unsafe "idler_count_byte" occurrences :: ByteArray# -> Int -> Int -> Word8 -> Int
foreign import ccall unsafe "idler_find_bytes" firstBytes :: ByteArray# -> Int -> Int -> ByteArray# -> Int -> Int -> Int
