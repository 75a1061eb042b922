-- | Strict byte strings as characters of Latin-1. A character is cut to its low byte.
module Data.ByteString.Char8
  ( ByteString, empty, append, null, length, tail, init, reverse, intercalate, transpose, concat, take, drop, splitAt
  , group, inits, tails, stripPrefix, stripSuffix, isPrefixOf, isSuffixOf, copy, getContents, putStr, putStrLn
  , interact, readFile, writeFile, appendFile, hGetContents, hGet, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr
  , isInfixOf, breakSubstring, sort, getLine, hGetLine, hGetSome, hPutStrLn, packCString, packCStringLen
  , useAsCString, useAsCStringLen, singleton, pack, unpack, cons, snoc, head, last, maximum, minimum, uncons, unsnoc
  , map, intersperse, foldl, foldl', foldr, foldr', foldl1, foldl1', foldr1, foldr1', concatMap, any, all, scanl
  , scanr, scanl1, scanr1, mapAccumL, mapAccumR, replicate, unfoldr, unfoldrN, takeWhile, dropWhile, takeWhileEnd
  , dropWhileEnd, filter, span, break, spanEnd, breakEnd, partition, splitWith, findIndex, findIndices, find, groupBy
  , split, elem, notElem, elemIndex, elemIndexEnd, elemIndices, count, index, zip, zipWith, unzip, lines, words
  , unlines, unwords, readInt, readInteger, dropSpace, strip
  , findSubstring, findSubstrings
  ) where

import Data.Bifunctor
import Data.ByteString
  ( ByteString, empty, append, null, length, tail, init, reverse, intercalate, transpose, concat, take, drop, splitAt
  , group, inits, tails, stripPrefix, stripSuffix, isPrefixOf, isSuffixOf, copy, getContents, putStr, putStrLn
  , interact, readFile, writeFile, appendFile, hGetContents, hGet, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr
  , isInfixOf, breakSubstring, sort, getLine, hGetLine, hGetSome, hPutStrLn, packCString, packCStringLen
  , useAsCString, useAsCStringLen, findSubstring, findSubstrings
  )
import qualified Data.ByteString as B
import Data.ByteString.Internal (c2w, isSpaceWord8, unpackChars, w2c)
import Data.ByteString.Type (findByte, scanForward, unsafeDrop, unsafeSlice, unsafeTake)
import qualified Data.List as List
import Data.Word
import Prelude hiding
  ( all, any, appendFile, break, concat, concatMap, drop, dropWhile, elem, filter, foldl, foldl1, foldr, foldr1
  , getContents, getLine, head, init, interact, last, length, lines, map, maximum, minimum, notElem, null, putStr
  , putStrLn, readFile, replicate, reverse, scanl, scanl1, scanr, scanr1, span, splitAt, tail, take, takeWhile
  , unlines, unwords, unzip, words, writeFile, zip, zipWith
  )

infixr 5 `cons`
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
pack = B.pack . List.map c2w
{-# INLINE pack #-}

-- | The characters.
unpack :: ByteString -> String
unpack = unpackChars
{-# INLINE unpack #-}

-- | Puts a character in front.
cons :: Char -> ByteString -> ByteString
cons = B.cons . c2w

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
foldr, foldr' :: (Char -> a -> a) -> a -> ByteString -> a
foldr f = B.foldr (onChar f)
foldr' f = B.foldr' (onChar f)
{-# INLINE foldr #-}
{-# INLINE foldr' #-}

-- | Folds that start from a character of the string.
foldl1, foldl1', foldr1, foldr1' :: (Char -> Char -> Char) -> ByteString -> Char
foldl1 f = w2c . B.foldl1 (onBytes f)
foldl1' f = w2c . B.foldl1' (onBytes f)
foldr1 f = w2c . B.foldr1 (onBytes f)
foldr1' f = w2c . B.foldr1' (onBytes f)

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
scanl, scanr :: (Char -> Char -> Char) -> Char -> ByteString -> ByteString
scanl f = B.scanl (onBytes f) . c2w
scanr f = B.scanr (onBytes f) . c2w

-- | Scans that start from a character of the string.
scanl1, scanr1 :: (Char -> Char -> Char) -> ByteString -> ByteString
scanl1 = B.scanl1 . onBytes
scanr1 = B.scanr1 . onBytes

-- | Maps with a state that goes from the left, or from the right.
mapAccumL, mapAccumR :: (a -> Char -> (a, Char)) -> a -> ByteString -> (a, ByteString)
mapAccumL f = B.mapAccumL (\state -> fmap c2w . onChar (f state))
mapAccumR f = B.mapAccumR (\state -> fmap c2w . onChar (f state))

-- | That many copies of a character.
replicate :: Int -> Char -> ByteString
replicate n = B.replicate n . c2w

-- | The characters that a function grows from a seed.
unfoldr :: (a -> Maybe (Char, a)) -> a -> ByteString
unfoldr step = B.unfoldr (fmap (first c2w) . step)
{-# INLINE unfoldr #-}

-- | 'unfoldr' for at most that many characters. Gives the seed too if the limit stopped it.
unfoldrN :: Int -> (a -> Maybe (Char, a)) -> a -> (ByteString, Maybe a)
unfoldrN limit step = B.unfoldrN limit (fmap (first c2w) . step)
{-# INLINE unfoldrN #-}

-- | Keeps or drops characters by a test, as for bytes.
takeWhile, dropWhile, takeWhileEnd, dropWhileEnd, filter :: (Char -> Bool) -> ByteString -> ByteString
takeWhile test = B.takeWhile (onChar test)
dropWhile test = B.dropWhile (onChar test)
takeWhileEnd test = B.takeWhileEnd (onChar test)
dropWhileEnd test = B.dropWhileEnd (onChar test)
filter test = B.filter (onChar test)
{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}
{-# INLINE takeWhileEnd #-}
{-# INLINE dropWhileEnd #-}
{-# INLINE filter #-}

-- | Divides the string in two by a test, as for bytes.
span, break, spanEnd, breakEnd, partition :: (Char -> Bool) -> ByteString -> (ByteString, ByteString)
span test = B.span (onChar test)
break test = B.break (onChar test)
spanEnd test = B.spanEnd (onChar test)
breakEnd test = B.breakEnd (onChar test)
partition test = B.partition (onChar test)
{-# INLINE span #-}
{-# INLINE break #-}
{-# INLINE spanEnd #-}
{-# INLINE breakEnd #-}
{-# INLINE partition #-}

-- | The parts between the characters that pass a test.
splitWith :: (Char -> Bool) -> ByteString -> [ByteString]
splitWith test = B.splitWith (onChar test)
{-# INLINE splitWith #-}

-- | The first position of a character that passes a test.
findIndex :: (Char -> Bool) -> ByteString -> Maybe Int
findIndex test = B.findIndex (onChar test)
{-# INLINE findIndex #-}

-- | Every position of a character that passes a test.
findIndices :: (Char -> Bool) -> ByteString -> [Int]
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
elemIndex, elemIndexEnd :: Char -> ByteString -> Maybe Int
elemIndex = B.elemIndex . c2w
elemIndexEnd = B.elemIndexEnd . c2w

-- | Every position of a character.
elemIndices :: Char -> ByteString -> [Int]
elemIndices = B.elemIndices . c2w

-- | How often a character occurs.
count :: Char -> ByteString -> Int
count = B.count . c2w

-- | The character at a position.
index :: ByteString -> Int -> Char
index string = w2c . B.index string
{-# INLINE index #-}

-- | Pairs the characters at equal positions.
zip :: ByteString -> ByteString -> [(Char, Char)]
zip = zipWith (,)

-- | Combines the characters at equal positions.
zipWith :: (Char -> Char -> a) -> ByteString -> ByteString -> [a]
zipWith f = B.zipWith (onChar . onChar f)
{-# INLINE zipWith #-}

-- | The first and the second characters of the pairs.
unzip :: [(Char, Char)] -> (ByteString, ByteString)
unzip = B.unzip . List.map (bimap c2w c2w)

-- | Drops white space at the front, or at both ends.
dropSpace, strip :: ByteString -> ByteString
dropSpace = B.dropWhile isSpaceWord8
strip = B.dropWhileEnd isSpaceWord8 . dropSpace

-- | The lines, without their ends.
lines :: ByteString -> [ByteString]
lines string
  | null string = []
  | otherwise = let !end = findByte 10 string; !line = unsafeTake end string in line : lines (drop (end + 1) string)

-- | The words between white space.
words :: ByteString -> [ByteString]
words string = case B.break isSpaceWord8 (dropSpace string) of
  (word, rest) -> if null word then [] else word : words rest

-- | Ends each string with a line end, or joins them with spaces.
unlines, unwords :: [ByteString] -> ByteString
unlines = concat . List.concatMap (: [newline])
unwords = intercalate (singleton ' ')

newline :: ByteString
newline = singleton '\n'
{-# NOINLINE newline #-}

-- | A decimal number with an optional sign, and the rest. It wraps if it does not fit.
readInt :: ByteString -> Maybe (Int, ByteString)
readInt = readSigned smallDecimal
{-# INLINE readInt #-}

-- | A decimal number with an optional sign, and the rest.
readInteger :: ByteString -> Maybe (Integer, ByteString)
readInteger = readSigned decimal
  where
    -- Halving keeps the work below quadratic.
    decimal digits
      | length digits <= 18 = toInteger (smallDecimal digits)
      | otherwise = case splitAt (length digits `quot` 2) digits of
          (high, low) -> decimal high * 10 ^ length low + decimal low

smallDecimal :: ByteString -> Int
smallDecimal = B.foldl' (\total digit -> 10 * total + fromIntegral digit - 48) 0
{-# INLINE smallDecimal #-}

readSigned :: Num a => (ByteString -> a) -> ByteString -> Maybe (a, ByteString)
readSigned value string
  | null string = Nothing
  | otherwise =
      let !sign = head string
          !start = if sign == '-' || sign == '+' then 1 else 0
          !end = start + scanForward (\byte -> byte - 48 < 10) (unsafeDrop start string)
          !magnitude = value (unsafeSlice start end string)
          !n = if sign == '-' then negate magnitude else magnitude
          !rest = unsafeDrop end string
       in if end == start then Nothing else Just (n, rest)
{-# INLINE readSigned #-}
