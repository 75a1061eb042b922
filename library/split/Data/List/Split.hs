-- | Splitting lists: common cases, and combinators that describe any other.
module Data.List.Split
  ( splitOn, splitOneOf, splitWhen, endBy, endByOneOf, wordsBy, linesBy
  , chunksOf, splitPlaces, splitPlacesBlanks, chop, divvy
    -- * Splitters
  , Splitter, defaultSplitter, split, oneOf, onSublist, whenElt
  , dropDelims, keepDelimsL, keepDelimsR, condense, dropInitBlank, dropFinalBlank, dropInnerBlanks, dropBlanks
  , startsWith, startsWithOneOf, endsWith, endsWithOneOf
    -- * Other names
  , sepBy, sepByOneOf, unintercalate, splitEvery, chunk
  ) where

-- | What a delimiter is, and what becomes of delimiters and of the blank fields beside them.
data Splitter a = Splitter
  { delimiter :: [a -> Bool]
  , placement :: Placement
  , neighbours :: Neighbours
  , keepsFirstBlank :: Bool
  , keepsFinalBlank :: Bool
  }

data Placement = Dropped | Alone | BeforeField | AfterField

-- | What to do where one delimiter follows another.
data Neighbours = BlankBetween | NothingBetween | Merged

data Piece a = Field [a] | Delimiter [a]

-- | Splits at no element, and keeps delimiters and blanks.
defaultSplitter :: Splitter a
defaultSplitter = whenElt (const False)

-- | Splits at any of these elements.
oneOf :: Eq a => [a] -> Splitter a
oneOf elements = whenElt (`elem` elements)

-- | Splits at this sequence.
onSublist :: Eq a => [a] -> Splitter a
onSublist = matching . map (==)

-- | Splits at each element that passes a test.
whenElt :: (a -> Bool) -> Splitter a
whenElt test = matching [test]

matching :: [a -> Bool] -> Splitter a
matching tests = Splitter tests Alone BlankBetween True True

-- | Splits a list, lazily.
split :: Splitter a -> [a] -> [[a]]
split splitter =
  place (placement splitter) . trimEnd . trimStart . separate (neighbours splitter) . pieces (delimiter splitter)
  where
    trimStart (Field [] : rest) | not (keepsFirstBlank splitter) = rest
    trimStart all' = all'
    trimEnd = if keepsFinalBlank splitter then id else withoutFinalBlank
    withoutFinalBlank [] = []
    withoutFinalBlank [Field []] = []
    withoutFinalBlank (piece : rest) = piece : withoutFinalBlank rest

-- | Fields and delimiters in turn, with a field at each end.
pieces :: [a -> Bool] -> [a] -> [Piece a]
pieces [] xs = Field [] : concatMap (\x -> [Delimiter [], Field [x]]) xs
pieces tests list = fieldFrom list
  where
    fieldFrom xs = let (field, rest) = scan xs in Field field : rest
    scan [] = ([], [])
    scan xs@(x : others)
      | startsHere tests xs, (found, after) <- splitAt (length tests) xs = ([], Delimiter found : fieldFrom after)
      | otherwise = let (field, rest) = scan others in (x : field, rest)
    startsHere (test : more) (x : xs) = test x && startsHere more xs
    startsHere more _ = null more

separate :: Neighbours -> [Piece a] -> [Piece a]
separate BlankBetween list = list
separate NothingBetween (first@(Delimiter _) : Field [] : rest@(Delimiter _ : _)) = first : separate NothingBetween rest
separate Merged list@(Delimiter _ : _) = let (run, rest) = merge list in Delimiter run : separate Merged rest
  where
    merge (Delimiter first : Field [] : rest@(Delimiter _ : _)) = let (run, after) = merge rest in (first ++ run, after)
    merge (Delimiter final : rest) = (final, rest)
    merge rest = ([], rest)
separate policy (piece : rest) = piece : separate policy rest
separate _ [] = []

place :: Placement -> [Piece a] -> [[a]]
place _ [] = []
place Dropped (Delimiter _ : rest) = place Dropped rest
place BeforeField (Delimiter found : Field field : rest) = (found ++ field) : place BeforeField rest
place AfterField (Field field : rest) = (field ++ found) : place AfterField others
  where
    (found, others) = case rest of
      Delimiter next : after -> (next, after)
      _ -> ([], rest)
place policy (Field field : rest) = field : place policy rest
place policy (Delimiter found : rest) = found : place policy rest

-- | Leaves delimiters out.
dropDelims :: Splitter a -> Splitter a
dropDelims splitter = splitter {placement = Dropped}

-- | Makes each delimiter the start of the field after it.
keepDelimsL :: Splitter a -> Splitter a
keepDelimsL splitter = splitter {placement = BeforeField}

-- | Makes each delimiter the end of the field before it.
keepDelimsR :: Splitter a -> Splitter a
keepDelimsR splitter = splitter {placement = AfterField}

-- | Takes a run of delimiters for one.
condense :: Splitter a -> Splitter a
condense splitter = splitter {neighbours = Merged}

-- | Gives no blank field before a leading delimiter.
dropInitBlank :: Splitter a -> Splitter a
dropInitBlank splitter = splitter {keepsFirstBlank = False}

-- | Gives no blank field after a trailing delimiter.
dropFinalBlank :: Splitter a -> Splitter a
dropFinalBlank splitter = splitter {keepsFinalBlank = False}

-- | Gives no blank field between delimiters.
dropInnerBlanks :: Splitter a -> Splitter a
dropInnerBlanks splitter = splitter {neighbours = NothingBetween}

-- | Gives no blank field at all, and condenses delimiters.
dropBlanks :: Splitter a -> Splitter a
dropBlanks = dropInitBlank . dropFinalBlank . condense

-- | Fields that start with this sequence.
startsWith :: Eq a => [a] -> Splitter a
startsWith = dropInitBlank . keepDelimsL . onSublist

-- | Fields that start with one of these elements.
startsWithOneOf :: Eq a => [a] -> Splitter a
startsWithOneOf = dropInitBlank . keepDelimsL . oneOf

-- | Fields that end with this sequence.
endsWith :: Eq a => [a] -> Splitter a
endsWith = dropFinalBlank . keepDelimsR . onSublist

-- | Fields that end with one of these elements.
endsWithOneOf :: Eq a => [a] -> Splitter a
endsWithOneOf = dropFinalBlank . keepDelimsR . oneOf

-- | The fields that a sequence separates.
splitOn :: Eq a => [a] -> [a] -> [[a]]
splitOn = split . dropDelims . onSublist

-- | The fields that any of these elements separate.
splitOneOf :: Eq a => [a] -> [a] -> [[a]]
splitOneOf = split . dropDelims . oneOf

-- | The fields between the elements that pass a test.
splitWhen :: (a -> Bool) -> [a] -> [[a]]
splitWhen = split . dropDelims . whenElt

-- | The fields that a sequence ends.
endBy :: Eq a => [a] -> [a] -> [[a]]
endBy = split . dropFinalBlank . dropDelims . onSublist

-- | The fields that any of these elements end.
endByOneOf :: Eq a => [a] -> [a] -> [[a]]
endByOneOf = split . dropFinalBlank . dropDelims . oneOf

-- | As 'words', with a test for spaces.
wordsBy :: (a -> Bool) -> [a] -> [[a]]
wordsBy = split . dropBlanks . dropDelims . whenElt

-- | As 'lines', with a test for line ends.
linesBy :: (a -> Bool) -> [a] -> [[a]]
linesBy = split . dropFinalBlank . dropDelims . whenElt

-- | Pieces of one length; the last may be shorter.
chunksOf :: Int -> [a] -> [[a]]
chunksOf _ [] = []
chunksOf size xs = take size xs : chunksOf size (drop size xs)

-- | Pieces of these lengths, while elements last.
splitPlaces :: Integral n => [n] -> [a] -> [[a]]
splitPlaces (size : sizes) xs@(_ : _) = front : splitPlaces sizes back
  where
    (front, back) = splitAt (fromIntegral size) xs
splitPlaces _ _ = []

-- | One piece for each length, blank once the elements have run out.
splitPlacesBlanks :: Integral n => [n] -> [a] -> [[a]]
splitPlacesBlanks sizes xs = zipWith const (splitPlaces sizes xs ++ repeat []) sizes

-- | Takes results off the front of a list until it is empty.
chop :: ([a] -> (b, [a])) -> [a] -> [b]
chop _ [] = []
chop next xs = let (result, rest) = next xs in result : chop next rest

-- | The whole windows of a length, each starting a step after the one before.
divvy :: Int -> Int -> [a] -> [[a]]
divvy size step = filter ((== size) . length) . chop (\xs -> (take size xs, drop step xs))

-- | 'splitOn'.
sepBy :: Eq a => [a] -> [a] -> [[a]]
sepBy = splitOn

-- | 'splitOneOf'.
sepByOneOf :: Eq a => [a] -> [a] -> [[a]]
sepByOneOf = splitOneOf

-- | 'splitOn'.
unintercalate :: Eq a => [a] -> [a] -> [[a]]
unintercalate = splitOn

-- | 'chunksOf'.
splitEvery :: Int -> [a] -> [[a]]
splitEvery = chunksOf

-- | 'chunksOf'.
chunk :: Int -> [a] -> [[a]]
chunk = chunksOf
