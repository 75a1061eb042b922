{-# LANGUAGE MagicHash #-}

-- | Strict strings of bytes. A slice shares its parent's memory.
module Data.ByteString
  ( ByteString, empty, singleton, pack, unpack, cons, snoc, append, head, uncons, unsnoc, last, tail, init, null, length
  , map, reverse, intersperse, intercalate, transpose
  , foldl, foldl', foldl1, foldl1', foldr, foldr', foldr1, foldr1', concat, concatMap, any, all, maximum, minimum
  , scanl, scanl1, scanr, scanr1, mapAccumL, mapAccumR, replicate, unfoldr, unfoldrN
  , take, drop, splitAt, takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, span, spanEnd, break, breakEnd
  , group, groupBy, inits, tails, stripPrefix, stripSuffix, split, splitWith
  , isPrefixOf, isSuffixOf, isInfixOf, breakSubstring, elem, notElem, find, filter, partition
  , index, elemIndex, elemIndices, elemIndexEnd, findIndex, findIndices, findIndexEnd, count
  , zip, zipWith, unzip, sort, copy, packCString, packCStringLen, useAsCString, useAsCStringLen
  , getLine, getContents, putStr, putStrLn, interact, readFile, writeFile, appendFile
  , hGetLine, hGetContents, hGet, hGetSome, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr, hPutStrLn, breakByte
  , findSubstring, findSubstrings
  ) where

import Control.Monad (foldM, forM_)
import Data.ByteString.IO
import Data.ByteString.Internal
import Data.ByteString.Type hiding (findSubstring)
import qualified Data.ByteString.Type as Unchecked (findSubstring)
import Data.ByteString.Unsafe
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Data.Word
import Foreign.C.String
import GHC.Base (Int (I#), setByteArray#)
import GHC.Bytes
import GHC.IO
import Prelude hiding
  ( all, any, appendFile, break, concat, concatMap, drop, dropWhile, elem, filter, foldl, foldl1, foldr, foldr1
  , getContents, getLine, head, init, interact, last, length, map, maximum, minimum, notElem, null, putStr, putStrLn
  , readFile, replicate, reverse, scanl, scanl1, scanr, scanr1, span, splitAt, tail, take, takeWhile, unzip, writeFile
  , zip, zipWith
  )

failure :: String -> String -> a
failure function problem = errorWithoutStackTrace ("Data.ByteString." ++ function ++ ": " ++ problem)
{-# NOINLINE failure #-}

nonEmpty :: String -> (ByteString -> a) -> ByteString -> a
nonEmpty function f string = if null string then failure function "empty ByteString" else f string
{-# INLINE nonEmpty #-}

-- | The string of one byte.
singleton :: Word8 -> ByteString
singleton !byte = generate 1 (const byte)

-- | The string of those bytes.
pack :: [Word8] -> ByteString
pack = packBytes
{-# INLINE pack #-}

-- | The bytes, lazily.
unpack :: ByteString -> [Word8]
unpack = unpackBytes
{-# INLINE unpack #-}

-- | A copy with a byte in front.
cons :: Word8 -> ByteString -> ByteString
cons = append . singleton

infixr 5 `cons`
infixl 5 `snoc`

-- | A copy with a byte behind.
snoc :: ByteString -> Word8 -> ByteString
snoc string = append string . singleton

-- | The first byte and the last.
head, last :: ByteString -> Word8
head = nonEmpty "head" unsafeHead
last = nonEmpty "last" unsafeLast
{-# INLINE head #-}

-- | All but the first byte, and all but the last.
tail, init :: ByteString -> ByteString
tail = nonEmpty "tail" unsafeTail
init = nonEmpty "init" unsafeInit
{-# INLINE tail #-}

-- | The first byte and the rest.
uncons :: ByteString -> Maybe (Word8, ByteString)
uncons string
  | null string = Nothing
  | otherwise = let !byte = unsafeHead string; !rest = unsafeTail string in Just (byte, rest)
{-# INLINE uncons #-}

-- | The rest and the last byte.
unsnoc :: ByteString -> Maybe (ByteString, Word8)
unsnoc string = if null string then Nothing else Just (unsafeInit string, unsafeLast string)
{-# INLINE unsnoc #-}

-- | Whether there are no bytes.
null :: ByteString -> Bool
null string = size string == 0
{-# INLINE null #-}

-- | The count of bytes.
length :: ByteString -> Int
length = size
{-# INLINE length #-}

-- | Applies a function to every byte.
map :: (Word8 -> Word8) -> ByteString -> ByteString
map f !string = generate (size string) (\i -> f $! unsafeIndex string i)
{-# INLINE map #-}

-- | The bytes in the opposite order.
reverse :: ByteString -> ByteString
reverse !string = generate (size string) (\i -> unsafeIndex string (size string - 1 - i))

-- | Puts a byte between each two.
intersperse :: Word8 -> ByteString -> ByteString
intersperse byte string =
  generate (max 0 (2 * size string - 1)) (\i -> if odd i then byte else unsafeIndex string (i `quot` 2))

-- | Joins strings with a separator.
intercalate :: ByteString -> [ByteString] -> ByteString
intercalate separator = concat . List.intersperse separator

-- | Turns rows into columns.
transpose :: [ByteString] -> [ByteString]
transpose = List.map pack . List.transpose . List.map unpack

-- | Folds from the left, lazily and strictly.
foldl, foldl' :: (a -> Word8 -> a) -> a -> ByteString -> a
foldl f z !string = go (size string - 1)
  where
    go !i = if i < 0 then z else f (go (i - 1)) $! unsafeIndex string i
foldl' f z !string = go z 0
  where
    go !total i = if i < size string then go (f total $! unsafeIndex string i) (i + 1) else total
{-# INLINE foldl #-}
{-# INLINE foldl' #-}

-- | Folds from the right, lazily and strictly.
foldr, foldr' :: (Word8 -> a -> a) -> a -> ByteString -> a
foldr f z = List.foldr f z . unpack
foldr' f z !string = go z (size string - 1)
  where
    go !total i = if i < 0 then total else go ((f $! unsafeIndex string i) total) (i - 1)
{-# INLINE foldr #-}
{-# INLINE foldr' #-}

-- | Folds that start from a byte of the string.
foldl1, foldl1', foldr1, foldr1' :: (Word8 -> Word8 -> Word8) -> ByteString -> Word8
foldl1 f = nonEmpty "foldl1" (\string -> foldl f (unsafeHead string) (unsafeTail string))
foldl1' f = nonEmpty "foldl1'" (\string -> foldl' f (unsafeHead string) (unsafeTail string))
foldr1 f = nonEmpty "foldr1" (\string -> foldr f (unsafeLast string) (unsafeInit string))
foldr1' f = nonEmpty "foldr1'" (\string -> foldr' f (unsafeLast string) (unsafeInit string))

-- | The strings one after another.
concat :: [ByteString] -> ByteString
concat = concatenate

-- | Replaces each byte by a string.
concatMap :: (Word8 -> ByteString) -> ByteString -> ByteString
concatMap f = concat . List.map f . unpack

-- | Whether some byte passes a test, and whether every one does.
any, all :: (Word8 -> Bool) -> ByteString -> Bool
any test = not . all (not . test)
all test string = scanForward test string == size string
{-# INLINE any #-}
{-# INLINE all #-}

-- | The greatest byte and the least.
maximum, minimum :: ByteString -> Word8
maximum = nonEmpty "maximum" (foldl' max minBound)
minimum = nonEmpty "minimum" (foldl' min maxBound)

-- | The results of a fold at each step.
scanl, scanr :: (Word8 -> Word8 -> Word8) -> Word8 -> ByteString -> ByteString
scanl f z = pack . List.scanl f z . unpack
scanr f z = reverse . scanl (flip f) z . reverse

-- | Scans that start from a byte of the string.
scanl1, scanr1 :: (Word8 -> Word8 -> Word8) -> ByteString -> ByteString
scanl1 f = pack . List.scanl1 f . unpack
scanr1 f = reverse . scanl1 (flip f) . reverse

-- | Maps with a state that goes from the left, or from the right.
mapAccumL, mapAccumR :: (a -> Word8 -> (a, Word8)) -> a -> ByteString -> (a, ByteString)
mapAccumL f initial !string = case unfoldFor (size string) step initial of
  (result, final, _) -> (final, result)
  where
    step i state = case f state (unsafeIndex string i) of (next, byte) -> Just (byte, next)
mapAccumR f initial = fmap reverse . mapAccumL f initial . reverse
{-# INLINE mapAccumL #-}

-- | Up to that many bytes, the last seed, and whether the limit was reached.
unfoldFor :: Int -> (Int -> a -> Maybe (Word8, a)) -> a -> (ByteString, a, Bool)
unfoldFor !limit step initial = unsafeDupablePerformIO $ do
  bytes <- newStorage limit
  let go !i !seed
        | i == limit = (,seed,True) <$> freeze bytes (origin + i)
        | otherwise = case step i seed of
            Nothing -> (,seed,False) <$> freeze bytes (origin + i)
            Just (byte, next) -> writeByte bytes (origin + i) (fromIntegral byte) >> go (i + 1) next
  go 0 initial
{-# INLINE unfoldFor #-}

-- | That many copies of a byte. They are pinned, since this is how programs make a buffer for C to fill.
replicate :: Int -> Word8 -> ByteString
replicate wanted@(I# n) byte
  | wanted <= 0 = empty
  | otherwise = unsafeDupablePerformIO $ do
      whole@(Bytes bytes) <- newPinnedStorage wanted
      case (origin, fromIntegral byte) of (I# start, I# value) -> primitive_ (setByteArray# bytes start n value)
      freeze whole (origin + wanted)

-- | The bytes that a function grows from a seed.
unfoldr :: (a -> Maybe (Word8, a)) -> a -> ByteString
unfoldr step = pack . List.unfoldr step
{-# INLINE unfoldr #-}

-- | 'unfoldr' for at most that many bytes. Gives the seed too if the limit stopped it.
unfoldrN :: Int -> (a -> Maybe (Word8, a)) -> a -> (ByteString, Maybe a)
unfoldrN limit step seed = case unfoldFor (max 0 limit) (const step) seed of
  (string, final, stopped) -> (string, if stopped then Just final else Nothing)
{-# INLINE unfoldrN #-}

clamp :: Int -> ByteString -> Int
clamp position string = max 0 (min position (size string))
{-# INLINE clamp #-}

cutAt :: Int -> ByteString -> (ByteString, ByteString)
cutAt !position !string = let !front = unsafeTake position string; !back = unsafeDrop position string in (front, back)
{-# INLINE cutAt #-}

-- | That many bytes from the front, and the rest.
take, drop :: Int -> ByteString -> ByteString
take n string = unsafeTake (clamp n string) string
drop n string = unsafeDrop (clamp n string) string
{-# INLINE take #-}
{-# INLINE drop #-}

-- | 'take' and 'drop' at once.
splitAt :: Int -> ByteString -> (ByteString, ByteString)
splitAt n string = cutAt (clamp n string) string
{-# INLINE splitAt #-}

-- | Keeps or drops the longest prefix or suffix whose bytes pass a test.
takeWhile, dropWhile, takeWhileEnd, dropWhileEnd :: (Word8 -> Bool) -> ByteString -> ByteString
takeWhile test string = unsafeTake (scanForward test string) string
dropWhile test string = unsafeDrop (scanForward test string) string
takeWhileEnd test string = unsafeDrop (scanBackward test string) string
dropWhileEnd test string = unsafeTake (scanBackward test string) string
{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}
{-# INLINE takeWhileEnd #-}
{-# INLINE dropWhileEnd #-}

-- | Cuts off the longest prefix or suffix whose bytes pass a test (span) or fail it (break).
span, break, spanEnd, breakEnd :: (Word8 -> Bool) -> ByteString -> (ByteString, ByteString)
span test string = cutAt (scanForward test string) string
break test = span (not . test)
spanEnd test string = cutAt (scanBackward test string) string
breakEnd test = spanEnd (not . test)
{-# INLINE span #-}
{-# INLINE break #-}
{-# INLINE spanEnd #-}
{-# INLINE breakEnd #-}

-- | The runs of equal bytes.
group :: ByteString -> [ByteString]
group = groupBy (==)

-- | The runs of bytes that are related to their first.
groupBy :: (Word8 -> Word8 -> Bool) -> ByteString -> [ByteString]
groupBy related = List.unfoldr $ \string -> do
  (first, rest) <- uncons string
  pure (cutAt (1 + scanForward (related first) rest) string)

-- | The prefixes, shortest first, and the suffixes, longest first.
inits, tails :: ByteString -> [ByteString]
inits string = [unsafeTake n string | n <- [0 .. size string]]
tails string = [unsafeDrop n string | n <- [0 .. size string]]

-- | The second string without the first, if it starts or ends so.
stripPrefix, stripSuffix :: ByteString -> ByteString -> Maybe ByteString
stripPrefix prefix string = if prefix `isPrefixOf` string then Just (unsafeDrop (size prefix) string) else Nothing
stripSuffix suffix string =
  if suffix `isSuffixOf` string then Just (unsafeTake (size string - size suffix) string) else Nothing

-- | The parts between the occurrences of a byte.
split :: Word8 -> ByteString -> [ByteString]
split !byte = splitUsing (findByte byte)

-- | The parts between the bytes that pass a test.
splitWith :: (Word8 -> Bool) -> ByteString -> [ByteString]
splitWith test = splitUsing (scanForward (not . test))
{-# INLINE splitWith #-}

splitUsing :: (ByteString -> Int) -> ByteString -> [ByteString]
splitUsing next whole = if null whole then [] else go whole
  where
    go string = case cutAt (next string) string of
      (part, rest) -> if null rest then [part] else part : go (unsafeTail rest)
{-# INLINE splitUsing #-}

-- | Whether the second string starts with, ends with, or contains the first.
isPrefixOf, isSuffixOf, isInfixOf :: ByteString -> ByteString -> Bool
isPrefixOf part string = part == take (size part) string
isSuffixOf part string = part == drop (size string - size part) string
isInfixOf part string = Unchecked.findSubstring part string >= 0

-- | Cuts the second string before the first occurrence of the first.
breakSubstring :: ByteString -> ByteString -> (ByteString, ByteString)
breakSubstring part string = cutAt (fromMaybe (size string) (findSubstring part string)) string

-- | Whether a byte occurs, and whether it does not.
elem, notElem :: Word8 -> ByteString -> Bool
elem byte string = findByte byte string < size string
notElem byte string = findByte byte string == size string

-- | The first byte that passes a test.
find :: (Word8 -> Bool) -> ByteString -> Maybe Word8
find test string = unsafeIndex string <$> findIndex test string
{-# INLINE find #-}

-- | The bytes that pass a test.
filter :: (Word8 -> Bool) -> ByteString -> ByteString
filter test !string = produce (size string) $ \bytes ->
  let go !i !end
        | i == size string = pure end
        | test $! unsafeIndex string i = writeByte bytes end (byteAt string i) >> go (i + 1) (end + 1)
        | otherwise = go (i + 1) end
   in go 0 origin
{-# INLINE filter #-}

-- | The bytes that pass a test, and those that fail it.
partition :: (Word8 -> Bool) -> ByteString -> (ByteString, ByteString)
partition test string = (filter test string, filter (not . test) string)

-- | The byte at a position.
index :: ByteString -> Int -> Word8
index string i =
  if (fromIntegral i :: Word) < fromIntegral (size string) then unsafeIndex string i else badIndex i (size string)
{-# INLINE index #-}

badIndex :: Int -> Int -> a
badIndex !i !limit
  | i < 0 = failure "index" ("negative index: " ++ show i)
  | otherwise = failure "index" ("index too large: " ++ show i ++ ", length = " ++ show limit)
{-# NOINLINE badIndex #-}

inside :: ByteString -> Int -> Maybe Int
inside string i = if i >= 0 && i < size string then Just i else Nothing
{-# INLINE inside #-}

-- | The first and the last position of a byte.
elemIndex, elemIndexEnd :: Word8 -> ByteString -> Maybe Int
elemIndex byte string = inside string (findByte byte string)
elemIndexEnd byte = findIndexEnd (== byte)
{-# INLINE elemIndex #-}

-- | Every position of a byte.
elemIndices :: Word8 -> ByteString -> [Int]
elemIndices byte = findIndices (== byte)

-- | The first and the last position of a byte that passes a test.
findIndex, findIndexEnd :: (Word8 -> Bool) -> ByteString -> Maybe Int
findIndex test string = inside string (scanForward (not . test) string)
findIndexEnd test string = inside string (scanBackward (not . test) string - 1)
{-# INLINE findIndex #-}

-- | Every position of a byte that passes a test.
findIndices :: (Word8 -> Bool) -> ByteString -> [Int]
findIndices test !string = [i | i <- [0 .. size string - 1], test $! unsafeIndex string i]
{-# INLINE findIndices #-}

-- | How often a byte occurs.
count :: Word8 -> ByteString -> Int
count = countByte

-- | Pairs the bytes at equal positions.
zip :: ByteString -> ByteString -> [(Word8, Word8)]
zip = zipWith (,)

-- | Combines the bytes at equal positions.
zipWith :: (Word8 -> Word8 -> a) -> ByteString -> ByteString -> [a]
zipWith f !a !b = [f x y | i <- [0 .. min (size a) (size b) - 1], let !x = unsafeIndex a i, let !y = unsafeIndex b i]
{-# INLINE zipWith #-}

-- | The first and the second bytes of the pairs.
unzip :: [(Word8, Word8)] -> (ByteString, ByteString)
unzip pairs = (pack (List.map fst pairs), pack (List.map snd pairs))

-- | The bytes in ascending order, by counting them unless they are few.
sort :: ByteString -> ByteString
sort string
  | size string <= 16 = pack (List.sort (unpack string))
  | otherwise = produce (size string) $ \bytes -> do
      tally <- newBytes (256 * 8)
      forM_ [0 .. 255] (\byte -> writeInt tally byte 0)
      forM_ (unpackWith fromIntegral string) (\byte -> readInt tally byte >>= writeInt tally byte . (+ 1))
      let emit end byte = readInt tally byte >>= \n ->
            end + n <$ forM_ [end .. end + n - 1] (\i -> writeByte bytes i byte)
      foldM emit origin [0 .. 255]

-- | The same bytes in memory of their own.
copy :: ByteString -> ByteString
copy string = produce (size string) (\bytes -> copyInto bytes origin string)

-- | A copy of a string of C.
packCString :: CString -> IO ByteString
packCString = unsafePackCString

-- | A copy of a counted string of C.
packCStringLen :: CStringLen -> IO ByteString
packCStringLen counted@(_, n)
  | n < 0 = fail ("Data.ByteString.packCStringLen: negative length: " ++ show n)
  | otherwise = unsafePackCStringLen counted

-- | Lends a copy that ends in a zero.
useAsCString :: ByteString -> (CString -> IO a) -> IO a
useAsCString string = unsafeUseAsCString (snoc string 0)

-- | Lends a counted copy.
useAsCStringLen :: ByteString -> (CStringLen -> IO a) -> IO a
useAsCStringLen string action = useAsCString string (action . (,size string))

-- | Splits before the first occurrence of a byte.
breakByte :: Word8 -> ByteString -> (ByteString, ByteString)
breakByte byte = break (== byte)

-- | Where the first string first occurs in the second.
findSubstring :: ByteString -> ByteString -> Maybe Int
findSubstring part string = case Unchecked.findSubstring part string of i -> if i < 0 then Nothing else Just i

-- | Where the first string occurs in the second, without overlaps.
findSubstrings :: ByteString -> ByteString -> [Int]
findSubstrings part string = from 0
  where
    from start
      | start <= size string, Just i <- findSubstring part (drop start string) = start + i : from (start + i + max 1 (size part))
      | otherwise = []
