-- | Lazy byte strings as characters of Latin-1. A character is cut to its low byte.
module Data.ByteString.Lazy.Char8
  ( ByteString, empty, append, null, length, tail, init, reverse, intercalate, transpose, concat, take, drop, splitAt
  , group, inits, tails, stripPrefix, stripSuffix, isPrefixOf, isSuffixOf, copy, getContents, putStr, putStrLn
  , interact, readFile, writeFile, appendFile, hGetContents, hGet, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr
  , fromChunks, toChunks, fromStrict, toStrict, cycle, singleton, pack, unpack, cons, cons', snoc, head, last
  , maximum, minimum, uncons, unsnoc, map, intersperse, foldl, foldl', foldr, foldl1, foldl1', foldr1, concatMap, any
  , all, scanl, mapAccumL, mapAccumR, replicate, repeat, iterate, unfoldr, takeWhile, dropWhile, filter, span, break
  , partition, splitWith, findIndex, findIndices, find, groupBy, split, elem, notElem, elemIndex, elemIndices, count
  , index, zip, zipWith, lines, words, unlines, unwords, readInt, readInteger, hPutStrLn
  ) where

import Data.Bifunctor
import Data.ByteString.Lazy
  ( ByteString, empty, append, null, length, tail, init, reverse, intercalate, transpose, concat, take, drop, splitAt
  , group, inits, tails, stripPrefix, stripSuffix, isPrefixOf, isSuffixOf, copy, getContents, putStr, putStrLn
  , interact, readFile, writeFile, appendFile, hGetContents, hGet, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr
  , fromChunks, toChunks, fromStrict, toStrict, cycle
  )
import qualified Data.ByteString.Lazy as B
import qualified Data.ByteString.Char8 as S
import Data.ByteString.Internal (c2w, isSpaceWord8, w2c)
import Data.ByteString.Lazy.Internal (ByteString (..), chunk, unpackChars)
import Data.Char (isDigit)
import Data.Int
import qualified Data.List as List
import Data.String (fromString)
import Data.Word
import System.IO (Handle)
import Prelude hiding
  ( all, any, appendFile, break, concat, concatMap, cycle, drop, dropWhile, elem, filter, foldl, foldl1, foldr
  , foldr1, getContents, head, init, interact, iterate, last, length, lines, map, maximum, minimum, notElem, null
  , putStr, putStrLn, readFile, repeat, replicate, reverse, scanl, span, splitAt, tail, take, takeWhile, unlines
  , unwords, words, writeFile, zip, zipWith
  )

infixr 5 `cons`, `cons'`
infixl 5 `snoc`

onChar :: (Char -> a) -> Word8 -> a
onChar f byte = f $! w2c byte
{-# INLINE onChar #-}

onBytes :: (Char -> Char -> Char) -> Word8 -> Word8 -> Word8
onBytes f a b = c2w (f (w2c a) (w2c b))

-- | The string of one character.
singleton :: Char -> ByteString
singleton = B.singleton . c2w

-- | The string of those characters.
pack :: String -> ByteString
pack = fromString

-- | The characters.
unpack :: ByteString -> String
unpack = unpackChars

-- | Puts a character in front.
cons, cons' :: Char -> ByteString -> ByteString
cons = B.cons . c2w
cons' = B.cons' . c2w

-- | Puts a character behind.
snoc :: ByteString -> Char -> ByteString
snoc string = B.snoc string . c2w

-- | The first, last, greatest and least character.
head, last, maximum, minimum :: ByteString -> Char
head = w2c . B.head
last = w2c . B.last
maximum = w2c . B.maximum
minimum = w2c . B.minimum
{-# INLINE head #-}
{-# INLINE last #-}
{-# INLINE maximum #-}
{-# INLINE minimum #-}

-- | The first character and the rest.
uncons :: ByteString -> Maybe (Char, ByteString)
uncons = fmap (\(byte, rest) -> let !c = w2c byte in (c, rest)) . B.uncons
{-# INLINE uncons #-}

-- | The rest and the last character.
unsnoc :: ByteString -> Maybe (ByteString, Char)
unsnoc = fmap (fmap w2c) . B.unsnoc

-- | Applies a function to every character.
map :: (Char -> Char) -> ByteString -> ByteString
map f = B.map (c2w . onChar f)
{-# INLINE map #-}

-- | Puts a character between each two.
intersperse :: Char -> ByteString -> ByteString
intersperse = B.intersperse . c2w

-- | Folds from the left, lazily and strictly.
foldl, foldl' :: (a -> Char -> a) -> a -> ByteString -> a
foldl f = B.foldl (onChar . f)
foldl' f = B.foldl' (onChar . f)
{-# INLINE foldl #-}
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (Char -> a -> a) -> a -> ByteString -> a
foldr f = B.foldr (onChar f)
{-# INLINE foldr #-}

-- | Folds that start from a character of the string.
foldl1, foldl1', foldr1 :: (Char -> Char -> Char) -> ByteString -> Char
foldl1 f = w2c . B.foldl1 (onBytes f)
foldl1' f = w2c . B.foldl1' (onBytes f)
foldr1 f = w2c . B.foldr1 (onBytes f)

-- | Replaces each character by a string.
concatMap :: (Char -> ByteString) -> ByteString -> ByteString
concatMap = B.concatMap . onChar

-- | Whether some character passes a test, and whether every one does.
any, all :: (Char -> Bool) -> ByteString -> Bool
any test = B.any (onChar test)
all test = B.all (onChar test)
{-# INLINE any #-}
{-# INLINE all #-}

-- | The results of a fold at each step.
scanl :: (Char -> Char -> Char) -> Char -> ByteString -> ByteString
scanl f = B.scanl (onBytes f) . c2w

-- | Maps with a state that goes from the left, or from the right.
mapAccumL, mapAccumR :: (a -> Char -> (a, Char)) -> a -> ByteString -> (a, ByteString)
mapAccumL f = B.mapAccumL (\state -> fmap c2w . onChar (f state))
mapAccumR f = B.mapAccumR (\state -> fmap c2w . onChar (f state))

-- | That many copies of a character.
replicate :: Int64 -> Char -> ByteString
replicate n = B.replicate n . c2w

-- | One character for ever.
repeat :: Char -> ByteString
repeat = B.repeat . c2w

-- | The results of applying a function again and again, from once on.
iterate :: (Char -> Char) -> Char -> ByteString
iterate f = B.iterate (c2w . onChar f) . c2w

-- | The characters that a function grows from a seed.
unfoldr :: (a -> Maybe (Char, a)) -> a -> ByteString
unfoldr step = B.unfoldr (fmap (first c2w) . step)
{-# INLINE unfoldr #-}

-- | Keeps or drops characters by a test, as for bytes.
takeWhile, dropWhile, filter :: (Char -> Bool) -> ByteString -> ByteString
takeWhile test = B.takeWhile (onChar test)
dropWhile test = B.dropWhile (onChar test)
filter test = B.filter (onChar test)
{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}
{-# INLINE filter #-}

-- | Divides the string in two by a test, as for bytes.
span, break, partition :: (Char -> Bool) -> ByteString -> (ByteString, ByteString)
span test = B.span (onChar test)
break test = B.break (onChar test)
partition test = B.partition (onChar test)
{-# INLINE span #-}
{-# INLINE break #-}
{-# INLINE partition #-}

-- | The parts between the characters that pass a test.
splitWith :: (Char -> Bool) -> ByteString -> [ByteString]
splitWith test = B.splitWith (onChar test)
{-# INLINE splitWith #-}

-- | The first position of a character that passes a test.
findIndex :: (Char -> Bool) -> ByteString -> Maybe Int64
findIndex test = B.findIndex (onChar test)
{-# INLINE findIndex #-}

-- | Every position of a character that passes a test.
findIndices :: (Char -> Bool) -> ByteString -> [Int64]
findIndices test = B.findIndices (onChar test)
{-# INLINE findIndices #-}

-- | The first character that passes a test.
find :: (Char -> Bool) -> ByteString -> Maybe Char
find test = fmap w2c . B.find (onChar test)

-- | The runs of characters that are related to their first.
groupBy :: (Char -> Char -> Bool) -> ByteString -> [ByteString]
groupBy related = B.groupBy (onChar . onChar related)

-- | The parts between the occurrences of a character.
split :: Char -> ByteString -> [ByteString]
split = B.split . c2w

-- | Whether a character occurs, and whether it does not.
elem, notElem :: Char -> ByteString -> Bool
elem = B.elem . c2w
notElem = B.notElem . c2w

-- | The first or the last position of a character.
elemIndex :: Char -> ByteString -> Maybe Int64
elemIndex = B.elemIndex . c2w

-- | Every position of a character.
elemIndices :: Char -> ByteString -> [Int64]
elemIndices = B.elemIndices . c2w

-- | How often a character occurs.
count :: Char -> ByteString -> Int64
count = B.count . c2w

-- | The character at a position.
index :: ByteString -> Int64 -> Char
index string = w2c . B.index string
{-# INLINE index #-}

-- | Pairs the characters at equal positions.
zip :: ByteString -> ByteString -> [(Char, Char)]
zip = zipWith (,)

-- | Combines the characters at equal positions.
zipWith :: (Char -> Char -> a) -> ByteString -> ByteString -> [a]
zipWith f = B.zipWith (onChar . onChar f)
{-# INLINE zipWith #-}

-- | The lines, without their ends.
lines :: ByteString -> [ByteString]
lines Empty = []
lines string@(Chunk front later) = case S.elemIndex '\n' front of
  Just end -> let !line = fromStrict (S.take end front) in line : lines (chunk (S.drop (end + 1) front) later)
  Nothing -> case B.break (== 10) string of (line, rest) -> line : lines (drop 1 rest)

-- | The words between white space.
words :: ByteString -> [ByteString]
words = List.filter (not . null) . B.splitWith isSpaceWord8

-- | Ends each string with a line end, or joins them with spaces.
unlines, unwords :: [ByteString] -> ByteString
unlines = concat . List.concatMap (: [newline])
unwords = intercalate (singleton ' ')

newline :: ByteString
newline = singleton '\n'
{-# NOINLINE newline #-}

-- | A decimal number with an optional sign, and the rest. It wraps if it does not fit.
readInt :: ByteString -> Maybe (Int, ByteString)
readInt = readWith S.readInt
{-# INLINE readInt #-}

-- | A decimal number with an optional sign, and the rest.
readInteger :: ByteString -> Maybe (Integer, ByteString)
readInteger = readWith S.readInteger

readWith :: (S.ByteString -> Maybe (a, S.ByteString)) -> ByteString -> Maybe (a, ByteString)
readWith _ Empty = Nothing
readWith parse string@(Chunk front later) = case parse front of
  Just (n, rest) | not (S.null rest) -> Just (n, Chunk rest later)
  _ -> readAcrossChunks parse string
{-# INLINE readWith #-}

readAcrossChunks :: (S.ByteString -> Maybe (a, S.ByteString)) -> ByteString -> Maybe (a, ByteString)
readAcrossChunks parse string = do
  (sign, after) <- uncons string
  (digits, rest) <- if isDigit sign || sign == '-' || sign == '+' then Just (span isDigit after) else Nothing
  (n, _) <- parse (toStrict (cons sign digits))
  pure (n, rest)

-- | Writes the string and a line end.
hPutStrLn :: Handle -> ByteString -> IO ()
hPutStrLn handle string = hPut handle string >> hPut handle newline
