-- | Strict Unicode text. A slice shares its parent's memory.
module Data.Text
  ( Text, pack, unpack, singleton, empty, cons, snoc, append, uncons, unsnoc, head, last, tail, init, null, length
  , compareLength, map, intercalate, intersperse, transpose, reverse, replace
  , toCaseFold, toLower, toUpper, toTitle, justifyLeft, justifyRight, center
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, concat, concatMap, any, all, maximum, minimum
  , scanl, scanl1, scanr, scanr1, mapAccumL, mapAccumR, replicate, unfoldr, unfoldrN
  , take, takeEnd, drop, dropEnd, takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, dropAround
  , strip, stripStart, stripEnd, splitAt, breakOn, breakOnEnd, break, span, group, groupBy, inits, tails
  , splitOn, split, chunksOf, lines, words, unlines, unwords
  , isPrefixOf, isSuffixOf, isInfixOf, stripPrefix, stripSuffix, commonPrefixes
  , filter, breakOnAll, find, elem, partition, index, findIndex, count, zip, zipWith, copy
  ) where

import Data.Bits
import qualified Data.ByteString as B
import qualified Data.ByteString.Char8 as Char8
import qualified Data.ByteString.Type as Unchecked (findSubstring)
import Data.Char (isAsciiLower, isAsciiUpper, isSpace)
import qualified Data.List as List
import Data.Semigroup (stimes)
import Data.Text.Case
import Data.Text.Internal
import Prelude hiding
  ( all, any, break, concat, concatMap, drop, dropWhile, elem, filter, foldl, foldl1, foldr, foldr1, head, init, last
  , length, lines, map, maximum, minimum, null, replicate, reverse, scanl, scanl1, scanr, scanr1, span, splitAt, tail
  , take, takeWhile, unlines, unwords, words, zip, zipWith
  )

infixr 5 `cons`

failure :: String -> String -> a
failure function problem = errorWithoutStackTrace ("Data.Text." ++ function ++ ": " ++ problem)
{-# NOINLINE failure #-}

nonEmpty :: String -> (Text -> a) -> Text -> a
nonEmpty function f text = if null text then failure function "empty input" else f text
{-# INLINE nonEmpty #-}

before, after :: Int -> Text -> Text
before = slice 0
after i text = slice i (size text) text
{-# INLINE before #-}
{-# INLINE after #-}

-- | The text of one character.
singleton :: Char -> Text
singleton c = pack [c]

-- | A copy with a character in front.
cons :: Char -> Text -> Text
cons = append . singleton

-- | A copy with a character behind.
snoc :: Text -> Char -> Text
snoc text = append text . singleton

-- | One text after another.
append :: Text -> Text -> Text
append = (<>)

-- | The first character and the rest.
uncons :: Text -> Maybe (Char, Text)
uncons text =
  if null text then Nothing else case charAt text 0 of Iter c i -> let !rest = after i text in Just (c, rest)
{-# INLINE uncons #-}

-- | The rest and the last character.
unsnoc :: Text -> Maybe (Text, Char)
unsnoc text = if null text then Nothing else case charBefore text (size text) of Iter c i -> Just (before i text, c)
{-# INLINE unsnoc #-}

-- | The first character and the last.
head, last :: Text -> Char
head = nonEmpty "head" (\text -> case charAt text 0 of Iter c _ -> c)
last = nonEmpty "last" (\text -> case charBefore text (size text) of Iter c _ -> c)
{-# INLINE head #-}

-- | All but the first character, and all but the last.
tail, init :: Text -> Text
tail = nonEmpty "tail" (drop 1)
init = nonEmpty "init" (dropEnd 1)

-- | Whether there are no characters.
null :: Text -> Bool
null text = size text == 0
{-# INLINE null #-}

-- | The count of characters.
length :: Text -> Int
length = B.foldl' (\total byte -> total + fromEnum (byte .&. 0xC0 /= 0x80)) 0 . utf8Bytes

-- | Compares the length with a number, and counts no further than that.
compareLength :: Text -> Int -> Ordering
compareLength text n = if n >= 0 && null (drop n text) then compare (length text) n else GT

-- | Applies a function to every character.
map :: (Char -> Char) -> Text -> Text
map f = pack . List.map f . unpack
{-# INLINE map #-}

-- | Joins texts with a separator.
intercalate :: Text -> [Text] -> Text
intercalate separator = concat . List.intersperse separator

-- | Puts a character between each two.
intersperse :: Char -> Text -> Text
intersperse c = pack . List.intersperse c . unpack

-- | Turns rows into columns.
transpose :: [Text] -> [Text]
transpose = List.map pack . List.transpose . List.map unpack

-- | The characters in the opposite order.
reverse :: Text -> Text
reverse !text = pack (List.unfoldr step (size text))
  where
    step i = if i == 0 then Nothing else case charBefore text i of Iter c start -> Just (c, start)

-- | Replaces every occurrence of the first text by the second, from the left.
replace :: Text -> Text -> Text -> Text
replace old new = intercalate new . nonEmpty "replace" splitOn old

changeCase :: (Char -> Bool) -> (Char -> String) -> Text -> Text
changeCase flips mapping text@(Text bytes)
  | B.all (< 0x80) bytes = Text (Char8.map (\c -> if flips c then toEnum (fromEnum c `xor` 0x20) else c) bytes)
  | otherwise = pack (List.concatMap mapping (unpack text))
{-# INLINE changeCase #-}

-- | Converts to one case. The result may be longer.
toCaseFold, toLower, toUpper, toTitle :: Text -> Text
toCaseFold = changeCase isAsciiUpper foldedCase
toLower = changeCase isAsciiUpper lowerCase
toUpper = changeCase isAsciiLower upperCase
toTitle = pack . titleCase . unpack

-- | Pads a text to a length.
justifyLeft, justifyRight, center :: Int -> Char -> Text -> Text
justifyLeft width c text = text <> padding (width - length text) c
justifyRight width c text = padding (width - length text) c <> text
center width c text = concat [padding (missing - missing `quot` 2) c, text, padding (missing `quot` 2) c]
  where
    missing = width - length text

padding :: Int -> Char -> Text
padding n = pack . List.replicate n

-- | Folds from the left, lazily and strictly.
foldl, foldl' :: (a -> Char -> a) -> a -> Text -> a
foldl f z = List.foldl f z . unpack
foldl' f z !text = go z 0
  where
    go !total i = if i == size text then total else case charAt text i of Iter c next -> go (f total c) next
{-# INLINE foldl #-}
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (Char -> a -> a) -> a -> Text -> a
foldr f z = List.foldr f z . unpack
{-# INLINE foldr #-}

-- | Folds that start from a character of the text.
foldl1, foldl1', foldr1 :: (Char -> Char -> Char) -> Text -> Char
foldl1 f = nonEmpty "foldl1" (List.foldl1 f . unpack)
foldl1' f = nonEmpty "foldl1'" (List.foldl1' f . unpack)
foldr1 f = nonEmpty "foldr1" (List.foldr1 f . unpack)

-- | The texts one after another.
concat :: [Text] -> Text
concat = mconcat

-- | Replaces each character by a text.
concatMap :: (Char -> Text) -> Text -> Text
concatMap f = concat . List.map f . unpack

-- | Whether some character passes a test, and whether every one does.
any, all :: (Char -> Bool) -> Text -> Bool
any test = not . all (not . test)
all test text = scanForward test text == size text
{-# INLINE any #-}
{-# INLINE all #-}

-- | The greatest character and the least.
maximum, minimum :: Text -> Char
maximum = nonEmpty "maximum" (foldl' max minBound)
minimum = nonEmpty "minimum" (foldl' min maxBound)

-- | The results of a fold at each step.
scanl, scanr :: (Char -> Char -> Char) -> Char -> Text -> Text
scanl f z = pack . List.scanl f z . unpack
scanr f z = pack . List.scanr f z . unpack

-- | Scans that start from a character of the text.
scanl1, scanr1 :: (Char -> Char -> Char) -> Text -> Text
scanl1 f = pack . List.scanl1 f . unpack
scanr1 f = pack . List.scanr1 f . unpack

-- | Maps with a state that goes from the left, or from the right.
mapAccumL, mapAccumR :: (a -> Char -> (a, Char)) -> a -> Text -> (a, Text)
mapAccumL f z = fmap pack . List.mapAccumL f z . unpack
mapAccumR f z = fmap pack . List.mapAccumR f z . unpack

-- | That many copies of a text.
replicate :: Int -> Text -> Text
replicate n = stimes (max 0 n)

-- | The characters that a function grows from a seed.
unfoldr :: (a -> Maybe (Char, a)) -> a -> Text
unfoldr step = pack . List.unfoldr step
{-# INLINE unfoldr #-}

-- | 'unfoldr' for at most that many characters.
unfoldrN :: Int -> (a -> Maybe (Char, a)) -> a -> Text
unfoldrN limit step = pack . List.take limit . List.unfoldr step
{-# INLINE unfoldrN #-}

-- | Keeps or drops that many characters at the front or at the back.
take, takeEnd, drop, dropEnd :: Int -> Text -> Text
take n text = before (skipChars n text) text
takeEnd n text = after (skipCharsBack n text) text
drop n text = after (skipChars n text) text
dropEnd n text = before (skipCharsBack n text) text

-- | Keeps or drops the longest prefix or suffix whose characters pass a test. The last drops both.
takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, dropAround :: (Char -> Bool) -> Text -> Text
takeWhile test text = before (scanForward test text) text
takeWhileEnd test text = after (scanBackward test text) text
dropWhile test text = after (scanForward test text) text
dropWhileEnd test text = before (scanBackward test text) text
dropAround test = dropWhileEnd test . dropWhile test
{-# INLINE takeWhile #-}
{-# INLINE takeWhileEnd #-}
{-# INLINE dropWhile #-}
{-# INLINE dropWhileEnd #-}

-- | Drops white space at both ends, at the front, or at the back.
strip, stripStart, stripEnd :: Text -> Text
strip = stripEnd . stripStart
stripStart = dropWhile isSpace
stripEnd = dropWhileEnd isSpace

-- | 'take' and 'drop' at once.
splitAt :: Int -> Text -> (Text, Text)
splitAt n text = cutAt (skipChars n text) text

-- | The positions of the occurrences that do not overlap, from the left.
occurrences :: Text -> Text -> [Int]
occurrences (Text needle) !text = go 0
  where
    go start = case Unchecked.findSubstring needle (utf8Bytes (after start text)) of
      i -> if i < 0 then [] else let !found = start + i in found : go (found + B.length needle)

-- | Cuts the second text before the first occurrence of the first, or after the last.
breakOn, breakOnEnd :: Text -> Text -> (Text, Text)
breakOn = nonEmpty "breakOn" $ \needle text -> case occurrences needle text of
  i : _ -> cutAt i text
  [] -> (text, empty)
breakOnEnd needle text = cutAt (size text - size (fst (breakOn (reverse needle) (reverse text)))) text

-- | Every way to cut the second text before an occurrence of the first.
breakOnAll :: Text -> Text -> [(Text, Text)]
breakOnAll = nonEmpty "breakOnAll" (\needle text -> List.map (`cutAt` text) (occurrences needle text))

-- | Cuts off the longest prefix whose characters pass a test (span) or fail it (break).
span, break :: (Char -> Bool) -> Text -> (Text, Text)
span test text = cutAt (scanForward test text) text
break test = span (not . test)
{-# INLINE span #-}
{-# INLINE break #-}

-- | The runs of equal characters.
group :: Text -> [Text]
group = groupBy (==)

-- | The runs of characters that are related to their first.
groupBy :: (Char -> Char -> Bool) -> Text -> [Text]
groupBy related = List.unfoldr $ \text -> do
  (first, rest) <- uncons text
  pure (cutAt (size text - size (dropWhile (related first) rest)) text)

-- | The prefixes, shortest first, and the suffixes, longest first.
inits, tails :: Text -> [Text]
inits text = [before (size text - size rest) text | rest <- tails text]
tails text = text : if null text then [] else tails (drop 1 text)

-- | The parts of the second text between the occurrences of the first.
splitOn :: Text -> Text -> [Text]
splitOn = nonEmpty "splitOn" $ \needle text ->
  let go start [] = [after start text]
      go start (i : others) = let !part = slice start i text in part : go (i + size needle) others
   in go 0 (occurrences needle text)

-- | The parts between the characters that pass a test.
split :: (Char -> Bool) -> Text -> [Text]
split test = go
  where
    go text = case break test text of (part, rest) -> if null rest then [part] else part : go (drop 1 rest)
{-# INLINE split #-}

-- | Parts of that length, and a last that may be shorter.
chunksOf :: Int -> Text -> [Text]
chunksOf n text = case splitAt n text of (part, rest) -> if null part then [] else part : chunksOf n rest

-- | The lines without their ends, and the words between white space.
lines, words :: Text -> [Text]
lines = List.map Text . Char8.lines . utf8Bytes
words text = case break isSpace (stripStart text) of (word, rest) -> if null word then [] else word : words rest

-- | Ends each text with a line end, or joins them with spaces.
unlines, unwords :: [Text] -> Text
unlines = Text . Char8.unlines . List.map utf8Bytes
unwords = Text . Char8.unwords . List.map utf8Bytes

-- | Whether the second text starts with, ends with, or contains the first.
isPrefixOf, isSuffixOf, isInfixOf :: Text -> Text -> Bool
isPrefixOf (Text part) = B.isPrefixOf part . utf8Bytes
isSuffixOf (Text part) = B.isSuffixOf part . utf8Bytes
isInfixOf (Text part) = B.isInfixOf part . utf8Bytes

-- | The second text without the first, if it starts or ends so.
stripPrefix, stripSuffix :: Text -> Text -> Maybe Text
stripPrefix (Text part) = fmap Text . B.stripPrefix part . utf8Bytes
stripSuffix (Text part) = fmap Text . B.stripSuffix part . utf8Bytes

-- | The longest common prefix, unless it is empty, and the rest of each text.
commonPrefixes :: Text -> Text -> Maybe (Text, Text, Text)
commonPrefixes a b = case skipChars (List.length (List.takeWhile id (List.zipWith (==) (unpack a) (unpack b)))) a of
  0 -> Nothing
  i -> Just (before i a, after i a, after i b)

-- | The characters that pass a test.
filter :: (Char -> Bool) -> Text -> Text
filter test = pack . List.filter test . unpack
{-# INLINE filter #-}

-- | The first character that passes a test.
find :: (Char -> Bool) -> Text -> Maybe Char
find test = fmap fst . uncons . dropWhile (not . test)
{-# INLINE find #-}

-- | Whether a character occurs.
elem :: Char -> Text -> Bool
elem c = any (== c)

-- | The characters that pass a test, and those that fail it.
partition :: (Char -> Bool) -> Text -> (Text, Text)
partition test text = (filter test text, filter (not . test) text)

-- | The character after that many others.
index :: Text -> Int -> Char
index text n
  | n < 0 = failure "index" "Negative index"
  | otherwise = maybe (failure "index" "Index too large") fst (uncons (drop n text))

-- | How many characters precede the first that passes a test.
findIndex :: (Char -> Bool) -> Text -> Maybe Int
findIndex test = List.findIndex test . unpack

-- | How often the first text occurs in the second, without overlap.
count :: Text -> Text -> Int
count = nonEmpty "count" (\needle -> List.length . occurrences needle)

-- | Pairs the characters at equal positions.
zip :: Text -> Text -> [(Char, Char)]
zip a b = List.zip (unpack a) (unpack b)

-- | Combines the characters at equal positions.
zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f a b = pack (List.zipWith f (unpack a) (unpack b))

-- | The same characters in memory of their own.
copy :: Text -> Text
copy = Text . B.copy . utf8Bytes
