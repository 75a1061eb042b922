-- | Lazy Unicode text, held as a list of strict chunks.
module Data.Text.Lazy
  ( Text, pack, unpack, singleton, empty, fromChunks, toChunks, toStrict, fromStrict, foldrChunks, foldlChunks
  , cons, snoc, append, uncons, unsnoc, head, last, tail, init, null, length
  , compareLength, map, intercalate, intersperse, transpose, reverse, replace
  , toCaseFold, toLower, toUpper, toTitle, justifyLeft, justifyRight, center
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, concat, concatMap, any, all, maximum, minimum
  , scanl, scanl1, scanr, scanr1, mapAccumL, mapAccumR, repeat, replicate, cycle, iterate, unfoldr, unfoldrN
  , take, takeEnd, drop, dropEnd, takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, dropAround
  , strip, stripStart, stripEnd, splitAt, breakOn, breakOnEnd, break, span, group, groupBy, inits, tails
  , splitOn, split, chunksOf, lines, words, unlines, unwords
  , isPrefixOf, isSuffixOf, isInfixOf, stripPrefix, stripSuffix, commonPrefixes
  , filter, breakOnAll, find, elem, partition, index, count, zip, zipWith
  ) where

import qualified Data.ByteString.Lazy as B
import qualified Data.ByteString.Lazy.Char8 as Char8
import Data.ByteString.Lazy.Internal (ByteString (..))
import qualified Data.ByteString.Type as Bytes
import Data.Char (isSpace)
import Data.Int
import qualified Data.List as List
import qualified Data.Text as S
import Data.Text.Case (titleCase)
import qualified Data.Text.Internal as S (Text (..))
import Data.Text.Lazy.Internal
import Prelude hiding
  ( all, any, break, concat, concatMap, cycle, drop, dropWhile, elem, filter, foldl, foldl1, foldr, foldr1, head, init
  , iterate, last, length, lines, map, maximum, minimum, null, repeat, replicate, reverse, scanl, scanl1, scanr, scanr1
  , span, splitAt, tail, take, takeWhile, unlines, unwords, words, zip, zipWith
  )

infixr 5 `cons`

failure :: String -> String -> a
failure function problem = errorWithoutStackTrace ("Data.Text.Lazy." ++ function ++ ": " ++ problem)
{-# NOINLINE failure #-}

nonEmpty :: String -> (Text -> a) -> Text -> a
nonEmpty function f text = if null text then failure function "empty input" else f text

-- | Takes the first chunk off.
withChunk :: a -> (S.Text -> Text -> a) -> Text -> a
withChunk z _ (Text Empty) = z
withChunk _ f (Text (Chunk first rest)) = f (S.Text first) (Text rest)
{-# INLINE withChunk #-}

mapChunks :: (S.Text -> S.Text) -> Text -> Text
mapChunks f = foldrChunks (chunk . f) empty
{-# INLINE mapChunks #-}

-- | The text of no characters.
empty :: Text
empty = mempty

-- | The text of one character.
singleton :: Char -> Text
singleton = fromStrict . S.singleton

-- | The text of those chunks.
fromChunks :: [S.Text] -> Text
fromChunks = List.foldr chunk empty

-- | The chunks.
toChunks :: Text -> [S.Text]
toChunks = foldrChunks (:) []

-- | All the chunks in one.
toStrict :: Text -> S.Text
toStrict = S.concat . toChunks

-- | A text of one chunk.
fromStrict :: S.Text -> Text
fromStrict = (`chunk` empty)

-- | Puts a character in front.
cons :: Char -> Text -> Text
cons = chunk . S.singleton

-- | Puts a character behind.
snoc :: Text -> Char -> Text
snoc text = append text . singleton

-- | One text after another.
append :: Text -> Text -> Text
append = (<>)

-- | The first character and the rest.
uncons :: Text -> Maybe (Char, Text)
uncons = withChunk Nothing (\first rest -> fmap (`chunk` rest) <$> S.uncons first)

-- | The rest and the last character.
unsnoc :: Text -> Maybe (Text, Char)
unsnoc text = if null text then Nothing else Just (init text, last text)

-- | The first character and the last.
head, last :: Text -> Char
head = withChunk (failure "head" "empty input") (const . S.head)
last = nonEmpty "last" (S.last . List.last . toChunks)

-- | All but the first character, and all but the last.
tail, init :: Text -> Text
tail = nonEmpty "tail" (drop 1)
init = withChunk (failure "init" "empty input") $ \first rest ->
  if null rest then fromStrict (S.init first) else chunk first (init rest)

-- | Whether there are no characters.
null :: Text -> Bool
null = B.null . utf8Bytes

-- | The count of characters.
length :: Text -> Int64
length = foldlChunks (\total part -> total + fromIntegral (S.length part)) 0

-- | Compares the length with a number, and counts no further than that.
compareLength :: Text -> Int64 -> Ordering
compareLength text n = if n >= 0 && null (drop n text) then compare (length text) n else GT

-- | Applies a function to every character.
map :: (Char -> Char) -> Text -> Text
map f = mapChunks (S.map f)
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
reverse = foldlChunks (\later part -> chunk (S.reverse part) later) empty

-- | Replaces every occurrence of the first text by the second, from the left.
replace :: Text -> Text -> Text -> Text
replace old new = intercalate new . splitOn old

-- | Converts to one case. The result may be longer.
toCaseFold, toLower, toUpper, toTitle :: Text -> Text
toCaseFold = mapChunks S.toCaseFold
toLower = mapChunks S.toLower
toUpper = mapChunks S.toUpper
toTitle = pack . titleCase . unpack

-- | Pads a text to a length.
justifyLeft, justifyRight, center :: Int64 -> Char -> Text -> Text
justifyLeft width c text = text <> padding (width - length text) c
justifyRight width c text = padding (width - length text) c <> text
center width c text = padding (missing - missing `quot` 2) c <> text <> padding (missing `quot` 2) c
  where
    missing = width - length text

padding :: Int64 -> Char -> Text
padding n = pack . List.genericReplicate n

-- | Folds from the left, lazily and strictly.
foldl, foldl' :: (a -> Char -> a) -> a -> Text -> a
foldl f z = List.foldl f z . unpack
foldl' f = foldlChunks (S.foldl' f)
{-# INLINE foldl' #-}

-- | Folds from the right.
foldr :: (Char -> a -> a) -> a -> Text -> a
foldr f = foldrChunks (flip (S.foldr f))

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
concatMap f = foldr (append . f) empty

-- | Whether some character passes a test, and whether every one does.
any, all :: (Char -> Bool) -> Text -> Bool
any test = List.any (S.any test) . toChunks
all test = List.all (S.all test) . toChunks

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
mapAccumL f z = fmap fromChunks . List.mapAccumL (S.mapAccumL f) z . toChunks
mapAccumR f z = fmap fromChunks . List.mapAccumR (S.mapAccumR f) z . toChunks

-- | One character for ever.
repeat :: Char -> Text
repeat = cycle . fromStrict . S.pack . List.replicate 128

-- | That many copies of a text.
replicate :: Int64 -> Text -> Text
replicate n = concat . List.genericReplicate n

-- | A text over and over.
cycle :: Text -> Text
cycle = nonEmpty "cycle" (Text . B.cycle . utf8Bytes)

-- | A character, and the results of applying a function to it again and again.
iterate :: (Char -> Char) -> Char -> Text
iterate f = List.foldr cons empty . List.iterate f

-- | The characters that a function grows from a seed.
unfoldr :: (a -> Maybe (Char, a)) -> a -> Text
unfoldr step = pack . List.unfoldr step

-- | 'unfoldr' for at most that many characters.
unfoldrN :: Int64 -> (a -> Maybe (Char, a)) -> a -> Text
unfoldrN limit step = pack . List.genericTake limit . List.unfoldr step

-- | Keeps or drops that many characters at the front or at the back.
take, takeEnd, drop, dropEnd :: Int64 -> Text -> Text
take n = fst . splitAt n
takeEnd n text = drop (length text - max 0 n) text
drop n text
  | n <= 0 = text
  | otherwise = flip (withChunk empty) text $ \first rest -> case S.drop (fromIntegral n) first of
      left -> if S.null left then drop (n - fromIntegral (S.length first)) rest else chunk left rest
dropEnd n text = take (length text - max 0 n) text

-- | Keeps or drops the longest prefix or suffix whose characters pass a test. The last drops both.
takeWhile, takeWhileEnd, dropWhile, dropWhileEnd, dropAround :: (Char -> Bool) -> Text -> Text
takeWhile test = fst . span test
takeWhileEnd test = go []
  where
    go kept = withChunk (fromChunks (List.reverse kept)) $ \first ->
      go $! if S.all test first then first : kept else [S.takeWhileEnd test first]
dropWhile test = withChunk empty $ \first rest -> case S.dropWhile test first of
  left -> if S.null left then dropWhile test rest else chunk left rest
dropWhileEnd test = foldrChunks step empty
  where
    step part rest = let kept = S.dropWhileEnd test part in if null rest then fromStrict kept else chunk part rest
dropAround test = dropWhileEnd test . dropWhile test

-- | Drops white space at both ends, at the front, or at the back.
strip, stripStart, stripEnd :: Text -> Text
strip = dropAround isSpace
stripStart = dropWhile isSpace
stripEnd = dropWhileEnd isSpace

-- | 'take' and 'drop' at once.
splitAt :: Int64 -> Text -> (Text, Text)
splitAt n text
  | n <= 0 = (empty, text)
  | otherwise = cutWith (S.splitAt (fromIntegral n)) (\whole -> splitAt (n - fromIntegral (S.length whole))) text

-- | Cuts inside the first chunk, or else after it by the second function, which gets that chunk and the rest.
cutWith :: (S.Text -> (S.Text, S.Text)) -> (S.Text -> Text -> (Text, Text)) -> Text -> (Text, Text)
cutWith cut beyond = withChunk (empty, empty) $ \first rest -> case cut first of
  (a, b)
    | S.null b -> let (front, back) = beyond first rest in (chunk first front, back)
    | otherwise -> (fromStrict a, chunk b rest)
{-# INLINE cutWith #-}

-- | Cuts off the longest prefix whose characters pass a test (span) or fail it (break).
span, break :: (Char -> Bool) -> Text -> (Text, Text)
span test = go
  where
    go = cutWith (S.span test) (const go)
break test = span (not . test)
{-# INLINE span #-}

-- | Cuts the second text before the first occurrence of the first, or after the last.
breakOn, breakOnEnd :: Text -> Text -> (Text, Text)
breakOn = nonEmpty "breakOn" (search . B.toStrict . utf8Bytes)
breakOnEnd needle text = case breakOn (reverse needle) (reverse text) of (back, front) -> (reverse front, reverse back)

search :: Bytes.ByteString -> Text -> (Text, Text)
search _ (Text Empty) = (empty, empty)
search needle (Text whole@(Chunk first rest))
  | within >= 0 = cut within
  | across >= 0 = cut (seamStart + across)
  | otherwise = let (front, back) = search needle (Text rest) in (chunk (S.Text first) front, back)
  where
    within = Bytes.findSubstring needle first
    -- The seam holds every occurrence that starts in this chunk and ends in a later one.
    overlap = Bytes.size needle - 1
    seamStart = max 0 (Bytes.size first - overlap)
    across =
      Bytes.findSubstring needle (Bytes.unsafeDrop seamStart first <> B.toStrict (B.take (fromIntegral overlap) rest))
    cut i = case B.splitAt (fromIntegral i) whole of (front, back) -> (Text front, Text back)

-- | Every way to cut the second text before an occurrence of the first.
breakOnAll :: Text -> Text -> [(Text, Text)]
breakOnAll = nonEmpty "breakOnAll" $ \needle (Text bytes) ->
  let width = B.length (utf8Bytes needle)
      gaps = List.map (B.length . utf8Bytes) (List.init (splitOn needle (Text bytes)))
   in [(Text (B.take i bytes), Text (B.drop i bytes)) | i <- List.scanl1 (\start gap -> start + width + gap) gaps]

-- | The runs of equal characters.
group :: Text -> [Text]
group = groupBy (==)

-- | The runs of characters that are related to their first.
groupBy :: (Char -> Char -> Bool) -> Text -> [Text]
groupBy related = List.unfoldr $ \text -> do
  (first, rest) <- uncons text
  let (run, others) = span (related first) rest
  pure (cons first run, others)

-- | The prefixes, shortest first, and the suffixes, longest first.
inits, tails :: Text -> [Text]
inits =
  foldrChunks (\part later -> List.map fromStrict (List.init (S.inits part)) ++ List.map (chunk part) later) [empty]
tails text = text : if null text then [] else tails (drop 1 text)

-- | The parts of the second text between the occurrences of the first.
splitOn :: Text -> Text -> [Text]
splitOn = nonEmpty "splitOn" (go . B.toStrict . utf8Bytes)
  where
    go needle text = case search needle text of
      (part, Text rest) ->
        part : if B.null rest then [] else go needle (Text (B.drop (fromIntegral (Bytes.size needle)) rest))

-- | The parts between the characters that pass a test.
split :: (Char -> Bool) -> Text -> [Text]
split test text = case break test text of (part, rest) -> part : if null rest then [] else split test (drop 1 rest)

-- | Parts of that length, and a last that may be shorter.
chunksOf :: Int64 -> Text -> [Text]
chunksOf n text = case splitAt n text of (part, rest) -> if null part then [] else part : chunksOf n rest

-- | The lines without their ends, and the words between white space.
lines, words :: Text -> [Text]
lines = List.map Text . Char8.lines . utf8Bytes
words = List.filter (not . null) . split isSpace

-- | Ends each text with a line end, or joins them with spaces.
unlines, unwords :: [Text] -> Text
unlines = Text . Char8.unlines . List.map utf8Bytes
unwords = Text . Char8.unwords . List.map utf8Bytes

-- | Whether the second text starts with, ends with, or contains the first.
isPrefixOf, isSuffixOf, isInfixOf :: Text -> Text -> Bool
isPrefixOf (Text part) = B.isPrefixOf part . utf8Bytes
isSuffixOf (Text part) = B.isSuffixOf part . utf8Bytes
isInfixOf part text = null part || not (null (snd (breakOn part text)))

-- | The second text without the first, if it starts or ends so.
stripPrefix, stripSuffix :: Text -> Text -> Maybe Text
stripPrefix (Text part) = fmap Text . B.stripPrefix part . utf8Bytes
stripSuffix (Text part) = fmap Text . B.stripSuffix part . utf8Bytes

-- | The longest common prefix, unless it is empty, and the rest of each text.
commonPrefixes :: Text -> Text -> Maybe (Text, Text, Text)
commonPrefixes a b = case fromIntegral (List.length (List.takeWhile id (List.zipWith (==) (unpack a) (unpack b)))) of
  0 -> Nothing
  n -> Just (take n a, drop n a, drop n b)

-- | The characters that pass a test.
filter :: (Char -> Bool) -> Text -> Text
filter test = mapChunks (S.filter test)
{-# INLINE filter #-}

-- | The first character that passes a test.
find :: (Char -> Bool) -> Text -> Maybe Char
find test = fmap fst . uncons . dropWhile (not . test)

-- | Whether a character occurs.
elem :: Char -> Text -> Bool
elem c = any (== c)

-- | The characters that pass a test, and those that fail it.
partition :: (Char -> Bool) -> Text -> (Text, Text)
partition test text = (filter test text, filter (not . test) text)

-- | The character after that many others.
index :: Text -> Int64 -> Char
index text n
  | n < 0 = failure "index" "Negative index"
  | otherwise = maybe (failure "index" "Index too large") fst (uncons (drop n text))

-- | How often the first text occurs in the second, without overlap.
count :: Text -> Text -> Int64
count = nonEmpty "count" (\needle text -> fromIntegral (List.length (splitOn needle text)) - 1)

-- | Pairs the characters at equal positions.
zip :: Text -> Text -> [(Char, Char)]
zip a b = List.zip (unpack a) (unpack b)

-- | Combines the characters at equal positions.
zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f a b = pack (List.zipWith f (unpack a) (unpack b))
