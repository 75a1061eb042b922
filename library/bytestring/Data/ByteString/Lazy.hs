-- | Lazy strings of bytes, held as lists of strict chunks.
module Data.ByteString.Lazy
  ( ByteString, empty, singleton, pack, unpack, fromStrict, toStrict, fromChunks, toChunks, foldrChunks, foldlChunks
  , cons, cons', snoc, append, head, uncons, unsnoc, last, tail, init, null, length
  , map, reverse, intersperse, intercalate, transpose
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, concat, concatMap, any, all, maximum, minimum
  , scanl, mapAccumL, mapAccumR, repeat, replicate, cycle, iterate, unfoldr
  , take, drop, splitAt, takeWhile, dropWhile, span, break, group, groupBy, inits, tails, stripPrefix, stripSuffix
  , split, splitWith, isPrefixOf, isSuffixOf, elem, notElem, find, filter, partition
  , index, elemIndex, elemIndexEnd, elemIndices, findIndex, findIndexEnd, findIndices, count, zip, zipWith, unzip, copy
  , getContents, putStr, putStrLn, interact, readFile, writeFile, appendFile
  , hGetContents, hGet, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr
  ) where

import qualified Data.ByteString as S
import Data.ByteString.Lazy.Internal
import qualified Data.ByteString.Type as S (generate)
import qualified Data.ByteString.Unsafe as S
import Data.Int
import qualified Data.List as List
import Data.Maybe (listToMaybe)
import Data.Word
import GHC.IO.LazyInput
import System.IO (Handle, IOMode (..), hClose, openBinaryFile, stdin, stdout, withBinaryFile)
import Prelude hiding
  ( all, any, appendFile, break, concat, concatMap, cycle, drop, dropWhile, elem, filter, foldl, foldl1, foldr, foldr1
  , getContents, head, init, interact, iterate, last, length, map, maximum, minimum, notElem, null, putStr, putStrLn
  , readFile, repeat, replicate, reverse, scanl, span, splitAt, tail, take, takeWhile, unzip, writeFile, zip, zipWith
  )

infixr 5 `cons`, `cons'`
infixl 5 `snoc`

failure :: String -> String -> a
failure function problem = errorWithoutStackTrace ("Data.ByteString.Lazy." ++ function ++ ": " ++ problem)
{-# NOINLINE failure #-}

nonEmpty :: String -> (S.ByteString -> ByteString -> a) -> ByteString -> a
nonEmpty function _ Empty = failure function "empty ByteString"
nonEmpty _ f (Chunk first rest) = f first rest
{-# INLINE nonEmpty #-}

sizeOf :: S.ByteString -> Int64
sizeOf = fromIntegral . S.length

-- | The string of no bytes.
empty :: ByteString
empty = Empty

-- | The string of one byte.
singleton :: Word8 -> ByteString
singleton = fromStrict . S.singleton

-- | The string of those bytes.
pack :: [Word8] -> ByteString
pack = packInChunks S.pack

-- | The bytes.
unpack :: ByteString -> [Word8]
unpack = List.concatMap S.unpack . toChunks
{-# INLINE unpack #-}

-- | A string of one chunk.
fromStrict :: S.ByteString -> ByteString
fromStrict = (`chunk` Empty)

-- | All the chunks in one.
toStrict :: ByteString -> S.ByteString
toStrict = S.concat . toChunks

-- | The string of those chunks.
fromChunks :: [S.ByteString] -> ByteString
fromChunks = List.foldr chunk Empty

-- | The chunks.
toChunks :: ByteString -> [S.ByteString]
toChunks = foldrChunks (:) []

-- | Puts a byte in front. The second joins it to a small first chunk, which it evaluates.
cons, cons' :: Word8 -> ByteString -> ByteString
cons = Chunk . S.singleton
cons' byte (Chunk first rest) | S.length first < 16 = Chunk (S.cons byte first) rest
cons' byte string = cons byte string

-- | Puts a byte behind.
snoc :: ByteString -> Word8 -> ByteString
snoc string byte = string <> singleton byte

-- | One string after another.
append :: ByteString -> ByteString -> ByteString
append = (<>)

-- | The first byte and the last.
head, last :: ByteString -> Word8
head = nonEmpty "head" (const . S.unsafeHead)
last = nonEmpty "last" (\first -> S.unsafeLast . foldlChunks (\_ next -> next) first)

-- | All but the first byte, and all but the last.
tail, init :: ByteString -> ByteString
tail = nonEmpty "tail" (chunk . S.unsafeTail)
init = nonEmpty "init" (\first rest -> if null rest then fromStrict (S.unsafeInit first) else Chunk first (init rest))

-- | The first byte and the rest.
uncons :: ByteString -> Maybe (Word8, ByteString)
uncons Empty = Nothing
uncons (Chunk first rest) = let !byte = S.unsafeHead first in Just (byte, chunk (S.unsafeTail first) rest)
{-# INLINE uncons #-}

-- | The rest and the last byte.
unsnoc :: ByteString -> Maybe (ByteString, Word8)
unsnoc string = if null string then Nothing else Just (init string, last string)

-- | Whether there are no bytes.
null :: ByteString -> Bool
null Empty = True
null _ = False

-- | The count of bytes.
length :: ByteString -> Int64
length = foldlChunks (\total part -> total + sizeOf part) 0

-- | Applies a function to every byte.
map :: (Word8 -> Word8) -> ByteString -> ByteString
map f = foldrChunks (Chunk . S.map f) Empty
{-# INLINE map #-}

-- | The bytes in the opposite order.
reverse :: ByteString -> ByteString
reverse = foldlChunks (\later part -> Chunk (S.reverse part) later) Empty

-- | Puts a byte between each two.
intersperse :: Word8 -> ByteString -> ByteString
intersperse byte = pack . List.intersperse byte . unpack

-- | Joins strings with a separator.
intercalate :: ByteString -> [ByteString] -> ByteString
intercalate separator = concat . List.intersperse separator

-- | Turns rows into columns.
transpose :: [ByteString] -> [ByteString]
transpose = List.map pack . List.transpose . List.map unpack

-- | Folds from the left, lazily and strictly.
foldl, foldl' :: (a -> Word8 -> a) -> a -> ByteString -> a
foldl f z = List.foldl (S.foldl f) z . toChunks
foldl' f = foldlChunks (S.foldl' f)
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (Word8 -> a -> a) -> a -> ByteString -> a
foldr f = foldrChunks (flip (S.foldr f))
{-# INLINE foldr #-}

-- | Folds that start from a byte of the string.
foldl1, foldl1', foldr1 :: (Word8 -> Word8 -> Word8) -> ByteString -> Word8
foldl1 f = nonEmpty "foldl1" (foldl f . S.foldl1 f)
foldl1' f = nonEmpty "foldl1'" (foldl' f . S.foldl1' f)
foldr1 f = nonEmpty "foldr1" (\first -> List.foldr1 f . unpack . Chunk first)

-- | The strings one after another.
concat :: [ByteString] -> ByteString
concat = mconcat

-- | Replaces each byte by a string.
concatMap :: (Word8 -> ByteString) -> ByteString -> ByteString
concatMap f = foldr (append . f) Empty

-- | Whether some byte passes a test, and whether every one does.
any, all :: (Word8 -> Bool) -> ByteString -> Bool
any test = List.any (S.any test) . toChunks
all test = List.all (S.all test) . toChunks

-- | The greatest byte and the least.
maximum, minimum :: ByteString -> Word8
maximum = nonEmpty "maximum" (foldl' max . S.maximum)
minimum = nonEmpty "minimum" (foldl' min . S.minimum)

-- | The results of a fold at each step.
scanl :: (Word8 -> Word8 -> Word8) -> Word8 -> ByteString -> ByteString
scanl f z = pack . List.scanl f z . unpack

-- | Maps with a state that goes from the left, or from the right.
mapAccumL, mapAccumR :: (a -> Word8 -> (a, Word8)) -> a -> ByteString -> (a, ByteString)
mapAccumL f z = fmap fromChunks . List.mapAccumL (S.mapAccumL f) z . toChunks
mapAccumR f z = fmap fromChunks . List.mapAccumR (S.mapAccumR f) z . toChunks

-- | One byte for ever.
repeat :: Word8 -> ByteString
repeat byte = cycle (replicate (fromIntegral smallChunkSize) byte)

-- | That many copies of a byte.
replicate :: Int64 -> Word8 -> ByteString
replicate n byte
  | n <= 0 = Empty
  | n <= fromIntegral smallChunkSize = fromStrict (S.generate (fromIntegral n) (const byte))
  | otherwise = take n (repeat byte)

-- | A string over and over.
cycle :: ByteString -> ByteString
cycle = nonEmpty "cycle" (\first rest -> let endless = Chunk first (rest <> endless) in endless)

-- | The results of applying a function again and again, from once on.
iterate :: (Word8 -> Word8) -> Word8 -> ByteString
iterate f = pack . List.iterate' f . f

-- | The bytes that a function grows from a seed.
unfoldr :: (a -> Maybe (Word8, a)) -> a -> ByteString
unfoldr step = go 32 . Just
  where
    go _ Nothing = Empty
    go limit (Just seed) = case S.unfoldrN limit step seed of
      (part, next) -> chunk part (go (min (2 * limit) defaultChunkSize) next)
{-# INLINE unfoldr #-}

-- | That many bytes from the front, and the rest.
take, drop :: Int64 -> ByteString -> ByteString
take n _ | n <= 0 = Empty
take _ Empty = Empty
take n (Chunk first rest) = Chunk (S.take (fromIntegral n) first) (take (n - sizeOf first) rest)
drop n string | n <= 0 = string
drop _ Empty = Empty
drop n (Chunk first rest)
  | n < sizeOf first = Chunk (S.unsafeDrop (fromIntegral n) first) rest
  | otherwise = drop (n - sizeOf first) rest

-- | 'take' and 'drop' at once.
splitAt :: Int64 -> ByteString -> (ByteString, ByteString)
splitAt n string | n <= 0 = (Empty, string)
splitAt _ Empty = (Empty, Empty)
splitAt n (Chunk first rest)
  | n < sizeOf first = case S.splitAt (fromIntegral n) first of (a, b) -> (Chunk a Empty, Chunk b rest)
  | otherwise = let (front, back) = splitAt (n - sizeOf first) rest in (Chunk first front, back)

-- | Keeps or drops the longest prefix whose bytes pass a test.
takeWhile, dropWhile :: (Word8 -> Bool) -> ByteString -> ByteString
takeWhile test = foldrChunks step Empty
  where
    step part rest = case S.span test part of (a, b) -> if S.null b then Chunk part rest else fromStrict a
dropWhile test = go
  where
    go Empty = Empty
    go (Chunk first rest) = case S.dropWhile test first of left -> if S.null left then go rest else Chunk left rest
{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}

-- | Cuts off the longest prefix whose bytes pass a test (span) or fail it (break).
span, break :: (Word8 -> Bool) -> ByteString -> (ByteString, ByteString)
span test = go
  where
    go Empty = (Empty, Empty)
    go (Chunk first rest) = case S.span test first of
      (a, b)
        | S.null b -> let (front, back) = go rest in (Chunk first front, back)
        | otherwise -> let !front = fromStrict a in (front, Chunk b rest)
break test = span (not . test)
{-# INLINE span #-}
{-# INLINE break #-}

-- | The runs of equal bytes.
group :: ByteString -> [ByteString]
group = groupBy (==)

-- | The runs of bytes that are related to their first.
groupBy :: (Word8 -> Word8 -> Bool) -> ByteString -> [ByteString]
groupBy related = List.unfoldr $ \string -> do
  (first, rest) <- uncons string
  let (run, others) = span (related first) rest
  pure (cons first run, others)

-- | The prefixes, shortest first, and the suffixes, longest first.
inits, tails :: ByteString -> [ByteString]
inits string = Empty : [take n string | (n, _) <- List.zip [1 ..] (unpack string)]
tails string = string : if null string then [] else tails (tail string)

-- | The second string without the first, if it starts or ends so.
stripPrefix, stripSuffix :: ByteString -> ByteString -> Maybe ByteString
stripPrefix prefix string = if prefix `isPrefixOf` string then Just (drop (length prefix) string) else Nothing
stripSuffix suffix string = case splitAt (length string - length suffix) string of
  (front, back) -> if back == suffix then Just front else Nothing

-- | The parts between the occurrences of a byte.
split :: Word8 -> ByteString -> [ByteString]
split !byte = splitWith (== byte)

-- | The parts between the bytes that pass a test.
splitWith :: (Word8 -> Bool) -> ByteString -> [ByteString]
splitWith test whole = if null whole then [] else go whole
  where
    go string = case break test string of (part, rest) -> part : if null rest then [] else go (tail rest)
{-# INLINE splitWith #-}

-- | Whether the second string starts or ends with the first.
isPrefixOf, isSuffixOf :: ByteString -> ByteString -> Bool
isPrefixOf Empty _ = True
isPrefixOf (Chunk first rest) string = case splitAt (sizeOf first) string of
  (front, back) -> toStrict front == first && rest `isPrefixOf` back
isSuffixOf suffix string = suffix == drop (length string - length suffix) string

-- | Whether a byte occurs, and whether it does not.
elem, notElem :: Word8 -> ByteString -> Bool
elem byte = List.any (S.elem byte) . toChunks
notElem byte = List.all (S.notElem byte) . toChunks

-- | The first byte that passes a test.
find :: (Word8 -> Bool) -> ByteString -> Maybe Word8
find test = fmap fst . uncons . dropWhile (not . test)

-- | The bytes that pass a test.
filter :: (Word8 -> Bool) -> ByteString -> ByteString
filter test = foldrChunks (chunk . S.filter test) Empty
{-# INLINE filter #-}

-- | The bytes that pass a test, and those that fail it.
partition :: (Word8 -> Bool) -> ByteString -> (ByteString, ByteString)
partition test string = (filter test string, filter (not . test) string)

-- | The byte at a position.
index :: ByteString -> Int64 -> Word8
index _ i | i < 0 = failure "index" ("negative index: " ++ show i)
index Empty i = failure "index" ("index too large: " ++ show i)
index (Chunk first rest) i =
  if i < sizeOf first then S.unsafeIndex first (fromIntegral i) else index rest (i - sizeOf first)

-- | The first and the last position of a byte.
elemIndex, elemIndexEnd :: Word8 -> ByteString -> Maybe Int64
elemIndex byte = findIndex (== byte)
elemIndexEnd byte = findIndexEnd (== byte)

-- | Every position of a byte.
elemIndices :: Word8 -> ByteString -> [Int64]
elemIndices byte = findIndices (== byte)

-- | The first and the last position of a byte that passes a test.
findIndex, findIndexEnd :: (Word8 -> Bool) -> ByteString -> Maybe Int64
findIndex test = listToMaybe . findIndices test
findIndexEnd test = List.foldl' (const Just) Nothing . findIndices test

-- | Every position of a byte that passes a test.
findIndices :: (Word8 -> Bool) -> ByteString -> [Int64]
findIndices test = go 0
  where
    go !_ Empty = []
    go start (Chunk first rest) =
      [start + fromIntegral i | i <- S.findIndices test first] ++ go (start + sizeOf first) rest

-- | How often a byte occurs.
count :: Word8 -> ByteString -> Int64
count byte = foldlChunks (\total part -> total + fromIntegral (S.count byte part)) 0

-- | Pairs the bytes at equal positions.
zip :: ByteString -> ByteString -> [(Word8, Word8)]
zip = zipWith (,)

-- | Combines the bytes at equal positions.
zipWith :: (Word8 -> Word8 -> a) -> ByteString -> ByteString -> [a]
zipWith f a b = List.zipWith f (unpack a) (unpack b)

-- | The first and the second bytes of the pairs.
unzip :: [(Word8, Word8)] -> (ByteString, ByteString)
unzip pairs = (pack (List.map fst pairs), pack (List.map snd pairs))

-- | The same bytes in memory of their own.
copy :: ByteString -> ByteString
copy = foldrChunks (Chunk . S.copy) Empty

-- | All of standard input, read as it is needed.
getContents :: IO ByteString
getContents = hGetContents stdin

-- | Writes to standard output, without and with a line end.
putStr, putStrLn :: ByteString -> IO ()
putStr = hPut stdout
putStrLn (Chunk first rest) | null rest = S.putStrLn first
putStrLn string = putStr string >> S.putStrLn S.empty

-- | Turns standard input into standard output, lazily.
interact :: (ByteString -> ByteString) -> IO ()
interact f = getContents >>= putStr . f

-- | A file's bytes, read as they are needed.
readFile :: FilePath -> IO ByteString
readFile path = openBinaryFile path ReadMode >>= hGetContents

-- | Replaces a file's bytes, or adds to them.
writeFile, appendFile :: FilePath -> ByteString -> IO ()
writeFile path string = withBinaryFile path WriteMode (`hPut` string)
appendFile path string = withBinaryFile path AppendMode (`hPut` string)

-- | The rest of the input, read as it is needed. The handle is closed at its end.
hGetContents :: Handle -> IO ByteString
hGetContents handle = readLazily $ do
  part <- S.hGetSome handle defaultChunkSize
  if S.null part then Empty <$ hClose handle else Chunk part <$> hGetContents handle

-- | Reads up to that many bytes now, and waits for all of them or for none.
hGet, hGetNonBlocking :: Handle -> Int -> IO ByteString
hGet = getChunks . S.hGet
hGetNonBlocking = getChunks . S.hGetNonBlocking

getChunks :: (Int -> IO S.ByteString) -> Int -> IO ByteString
getChunks get wanted = do
  part <- get (min wanted defaultChunkSize)
  if S.null part then pure Empty else Chunk part <$> getChunks get (wanted - S.length part)

-- | Writes the chunks as they are evaluated.
hPut, hPutStr :: Handle -> ByteString -> IO ()
hPut handle = foldrChunks (\part rest -> S.hPut handle part >> rest) (pure ())
hPutStr = hPut

-- | Writes all the bytes, as 'hPut' does, so that none are left to give back.
hPutNonBlocking :: Handle -> ByteString -> IO ByteString
hPutNonBlocking handle string = Empty <$ hPut handle string
