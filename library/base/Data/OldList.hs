{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The functions of "Data.List", all at lists.
module Data.OldList
  ( module GHC.List
  , singleton, intersperse, intercalate, transpose, subsequences, permutations, mapAccumL, mapAccumR, unfoldr
  , dropWhileEnd, stripPrefix, group, groupBy, inits, tails, isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf
  , find, partition, elemIndex, elemIndices, findIndex, findIndices
  , zip4, zip5, zip6, zip7, zipWith4, zipWith5, zipWith6, zipWith7, unzip4, unzip5, unzip6, unzip7
  , lines, words, unlines, unwords
  , nub, delete, (\\), union, intersect, sort, sortOn, insert
  , nubBy, deleteBy, deleteFirstsBy, unionBy, intersectBy, sortBy, insertBy, maximumBy, minimumBy
  , genericLength, genericTake, genericDrop, genericSplitAt, genericIndex, genericReplicate
  ) where

import Data.Maybe
import Data.Tuple
import GHC.Base
import GHC.List hiding (errorEmptyList, reduceOr)
import GHC.Num
import GHC.Real
import GHC.Unicode (isSpace)

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Avoid lambda" -}

infix 5 \\

-- * Making and rearranging

-- | A list of one element.
singleton :: a -> [a]
singleton a = [a]

-- | Puts the value between the elements.
intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse separator (first : rest) = first : foldr (\a later -> separator : a : later) [] rest

-- | Joins the lists, with the first argument between them.
intercalate :: [a] -> [[a]] -> [a]
intercalate _ [] = []
intercalate separator (first : rest) =
  first ++ foldr (\as later -> separator ++ as ++ later) [] rest

-- | Turns rows into columns, skipping the rows that have run out.
transpose :: [[a]] -> [[a]]
transpose [] = []
transpose ([] : rows) = transpose rows
transpose ((a : as) : rows) = (a : [b | b : _ <- rows]) : transpose (as : [bs | _ : bs <- rows])

-- | Every selection of the elements, in their order.
subsequences :: [a] -> [[a]]
subsequences list = [] : nonEmpty list
  where
    nonEmpty [] = []
    nonEmpty (a : as) = [a] : foldr (\chosen later -> chosen : (a : chosen) : later) [] (nonEmpty as)

-- | Every order of the elements. The first n! of them leave all but the first n elements in place.
permutations :: [a] -> [[a]]
permutations list = list : grow list []
  where
    grow [] _ = []
    grow (new : untouched) seen = foldr (placeWithin id) (grow untouched (new : seen)) (permutations seen)
      where
        placeWithin _ [] later = later
        placeWithin before order@(a : as) later =
          before (new : order ++ untouched) : placeWithin (before . (a :)) as later

-- | Maps with a state that passes from left to right.
mapAccumL :: (s -> a -> (s, b)) -> s -> [a] -> (s, [b])
mapAccumL f = go
  where
    go state [] = (state, [])
    go state (a : as) = (final, b : bs)
      where
        (next, b) = f state a
        (final, bs) = go next as
{-# INLINE mapAccumL #-}

-- | Maps with a state that passes from right to left.
mapAccumR :: (s -> a -> (s, b)) -> s -> [a] -> (s, [b])
mapAccumR f start = foldr (\a ~(state, bs) -> let (next, b) = f state a in (next, b : bs)) (start, [])
{-# INLINE mapAccumR #-}

-- | Grows a list from a seed.
unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr step start = build (\cons nil ->
  let go seed = case step seed of { Nothing -> nil; Just (a, next) -> cons a (go next) } in go start)
{-# INLINE unfoldr #-}

-- * Sublists

-- | Drops the longest suffix whose elements satisfy the predicate.
dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd holds = foldr (\a rest -> if holds a && null rest then [] else a : rest) []

-- | What follows the prefix, if the list starts with it.
stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] bs = Just bs
stripPrefix (a : as) (b : bs) | a == b = stripPrefix as bs
stripPrefix _ _ = Nothing

-- | The runs of equal elements.
group :: Eq a => [a] -> [[a]]
group = groupBy (==)

-- | The runs of elements that are related to the first of their run.
groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy related = go
  where
    go [] = []
    go (a : as) = let (run, rest) = span (related a) as in (a : run) : go rest
{-# INLINE groupBy #-}

-- | Every prefix, shortest first.
inits :: [a] -> [[a]]
inits list = go 0 list
  where go !count rest = take count list : case rest of { [] -> []; _ : later -> go (count + 1) later }

-- | Every suffix, longest first.
tails :: [a] -> [[a]]
tails list = build (\cons nil -> let go as = cons as (case as of { [] -> nil; _ : rest -> go rest }) in go list)
{-# INLINE tails #-}

-- | Whether the first list starts the second, ends it, stands within it, or is a selection of it.
isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf [] _ = True
isPrefixOf _ [] = False
isPrefixOf (a : as) (b : bs) = a == b && isPrefixOf as bs
isSuffixOf suffix list = lead suffix list
  where
    lead [] ahead = suffix == trail ahead list
    lead _ [] = False
    lead (_ : as) (_ : bs) = lead as bs
    trail (_ : ahead) (_ : behind) = trail ahead behind
    trail _ behind = behind
isInfixOf part list = any (isPrefixOf part) (tails list)
isSubsequenceOf [] _ = True
isSubsequenceOf _ [] = False
isSubsequenceOf wanted@(a : as) (b : bs) = isSubsequenceOf (if a == b then as else wanted) bs

-- * Searching

-- | The first element that satisfies the predicate.
find :: (a -> Bool) -> [a] -> Maybe a
find wanted as = listToMaybe (filter wanted as)
{-# INLINE find #-}

-- | The elements that satisfy the predicate, and the others.
partition :: (a -> Bool) -> [a] -> ([a], [a])
partition wanted = foldr (\a ~(yes, no) -> if wanted a then (a : yes, no) else (yes, a : no)) ([], [])
{-# INLINE partition #-}

-- | The first position of the value.
elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex a = findIndex (a ==)

-- | Every position of the value.
elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices a = findIndices (a ==)

-- | The first position at which the predicate holds.
findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex wanted as = listToMaybe (findIndices wanted as)
{-# INLINE findIndex #-}

-- | Every position at which the predicate holds.
findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices wanted as = build (\cons nil ->
  let step a continue = oneShot (\ !index -> (if wanted a then cons index else id) (continue (index + 1)))
  in foldr step (oneShot (\ !_ -> nil)) as 0)
{-# INLINE findIndices #-}

-- * Text

-- | Splits at newlines. A last line needs none.
lines :: String -> [String]
lines [] = []
lines text = line : later
  where
    -- Both halves are selections from one pair, which lets the collector drop a long line as it is consumed.
    (line, later) = split text
    split list = case go readAhead list of (# cs, others #) -> (cs, others)
    go :: Int -> String -> (# String, [String] #)
    go !_ [] = (# [], [] #)
    go _ ('\n' : rest) = (# [], lines rest #)
    go budget (c : rest)
      | budget > 0 && startsEvaluated rest = case go (budget - 1) rest of (# cs, others #) -> (# c : cs, others #)
      | otherwise = let (cs, others) = split rest in (# c : cs, others #)

-- | How many characters may be split off before they are needed. Input arrives in evaluated runs, on which being eager
-- saves a few thunks for each character and cannot be observed.
readAhead :: Int
readAhead = 200

-- | Whether looking at the first character is sure to evaluate nothing.
startsEvaluated :: String -> Bool
startsEvaluated text = case peek# text of
  (# 0#, _ #) -> False
  _ -> case text of
    c : _ | (# 0#, _ #) <- peek# c -> False
    _ -> True
{-# INLINE startsEvaluated #-}

-- | Splits at white space.
words :: String -> [String]
words [] = []
words (c : rest)
  | isSpace c = words rest
  | otherwise = case go readAhead c rest of (# word, later #) -> word : later
  where
    go :: Int -> Char -> String -> (# String, [String] #)
    go !budget letter after
      -- Words are short, so a second pass over each is cheaper than the pairs and selections of 'break'.
      | budget == 0 || not (startsEvaluated after) =
          (# letter : takeWhile (not . isSpace) after, words (dropWhile (not . isSpace) after) #)
      | next : others <- after, not (isSpace next) = case go (budget - 1) next others of
          (# word, later #) -> (# letter : word, later #)
      | otherwise = (# [letter], words after #)

-- | Ends each line with a newline.
unlines :: [String] -> String
unlines = foldr (\line later -> line ++ '\n' : later) []

-- | Puts a space between the words.
unwords :: [String] -> String
unwords [] = []
unwords (first : rest) = first ++ foldr (\word later -> ' ' : word ++ later) [] rest

-- * Lists as sets

-- | Keeps the first of equal elements.
nub :: Eq a => [a] -> [a]
nub = nubBy (==)

-- | 'nub' by the given equality.
nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same = go []
  where
    go _ [] = []
    go seen (a : as) = if any (`same` a) seen then go seen as else a : go (a : seen) as
{-# INLINE nubBy #-}

-- | Removes the first occurrence.
delete :: Eq a => a -> [a] -> [a]
delete = deleteBy (==)

-- | 'delete' by the given equality.
deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy same unwanted = go
  where
    go [] = []
    go (a : as) = if same unwanted a then as else a : go as
{-# INLINE deleteBy #-}

-- | Difference, union and intersection. Repeats in the first list stay.
(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
(\\) = foldl (flip delete)
union = unionBy (==)
intersect = intersectBy (==)

-- | Difference, union and intersection by the given equality.
deleteFirstsBy, unionBy, intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy same = foldl (flip (deleteBy same))
unionBy same as bs = as ++ deleteFirstsBy same (nubBy same bs) as
intersectBy _ [] _ = []
intersectBy _ _ [] = []
intersectBy same as bs = filter (\a -> any (same a) bs) as

-- * Order

-- | Sorts, keeping equal elements in their order.
sort :: Ord a => [a] -> [a]
sort = sortBy compare

-- | Sorts by a key, which is computed once for each element.
sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key = map snd . sortBy (\(a, _) (b, _) -> compare a b) . map (\a -> case key a of !k -> (k, a))

-- | A lazy merge sort that starts from the runs already there.
sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order = \list -> mergeAll (runs list)
  where
    after a b = case order a b of { GT -> True; _ -> False }
    runs (a : b : rest) = if after a b then falling b [a] rest else rising b [a] rest
    runs short = [short]
    falling a run (b : rest) | after a b = falling b (a : run) rest
    falling a run rest = (a : run) : runs rest
    rising a run (b : rest) | not (after a b) = rising b (a : run) rest
    rising a run rest = case reverse (a : run) of !sorted -> sorted : runs rest
    mergeAll [sorted] = sorted
    mergeAll several = mergeAll (mergePairs several)
    mergePairs (as : bs : rest) = case merge as bs of !merged -> merged : mergePairs rest
    mergePairs short = short
    merge left@(a : as) right@(b : bs) = if after a b then b : merge left bs else a : merge as right
    merge [] right = right
    merge left [] = left
{-# INLINE sortBy #-}

-- | Inserts before the first element that is not less.
insert :: Ord a => a -> [a] -> [a]
insert = insertBy compare

-- | 'insert' by the given order.
insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy order new = go
  where
    go (a : as) | GT <- order new a = a : go as
    go rest = new : rest
{-# INLINE insertBy #-}

-- | The last of the greatest elements, and the first of the least.
maximumBy, minimumBy :: (a -> a -> Ordering) -> [a] -> a
maximumBy _ [] = errorWithoutStackTrace "List.maximumBy: empty list"
maximumBy order as = foldl1 (\a b -> if order a b == GT then a else b) as
minimumBy _ [] = errorWithoutStackTrace "List.minimumBy: empty list"
minimumBy order as = foldl1 (\a b -> if order a b == GT then b else a) as

-- * Counts of any type

-- | 'length', lazily for lazy numbers.
genericLength :: Num i => [a] -> i
genericLength = foldr (\_ rest -> 1 + rest) 0

-- | 'take' and 'drop'.
genericTake, genericDrop :: Integral i => i -> [a] -> [a]
genericTake count list
  | count > 0, a : as <- list = a : genericTake (count - 1) as
  | otherwise = []
genericDrop count list
  | count > 0, _ : as <- list = genericDrop (count - 1) as
  | otherwise = list

-- | 'splitAt'.
genericSplitAt :: Integral i => i -> [a] -> ([a], [a])
genericSplitAt count list
  | count > 0, a : as <- list = let (front, back) = genericSplitAt (count - 1) as in (a : front, back)
  | otherwise = ([], list)

-- | '!!'.
genericIndex :: Integral i => [a] -> i -> a
genericIndex [] _ = errorWithoutStackTrace "List.genericIndex: index too large."
genericIndex (a : as) position = case compare position 0 of
  LT -> errorWithoutStackTrace "List.genericIndex: negative argument."
  EQ -> a
  GT -> genericIndex as (position - 1)

-- | 'replicate'.
genericReplicate :: Integral i => i -> a -> [a]
genericReplicate count a = genericTake count (repeat a)

-- * Four lists and more

-- | 'zip' of 4 lists.
zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 = zipWith4 (,,,)

-- | 'zipWith' of 4 lists.
zipWith4 :: (a -> b -> c -> d -> r) -> [a] -> [b] -> [c] -> [d] -> [r]
zipWith4 combine (a : as) (b : bs) (c : cs) (d : ds) =
  combine a b c d : zipWith4 combine as bs cs ds
zipWith4 _ _ _ _ _ = []

-- | 'unzip' into 4 lists.
unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 [] = ([], [], [], [])
unzip4 ((a, b, c, d) : rest) = (a : as, b : bs, c : cs, d : ds)
  where (as, bs, cs, ds) = unzip4 rest

-- | 'zip' of 5 lists.
zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 = zipWith5 (,,,,)

-- | 'zipWith' of 5 lists.
zipWith5 :: (a -> b -> c -> d -> e -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [r]
zipWith5 combine (a : as) (b : bs) (c : cs) (d : ds) (e : es) =
  combine a b c d e : zipWith5 combine as bs cs ds es
zipWith5 _ _ _ _ _ _ = []

-- | 'unzip' into 5 lists.
unzip5 :: [(a, b, c, d, e)] -> ([a], [b], [c], [d], [e])
unzip5 [] = ([], [], [], [], [])
unzip5 ((a, b, c, d, e) : rest) = (a : as, b : bs, c : cs, d : ds, e : es)
  where (as, bs, cs, ds, es) = unzip5 rest

-- | 'zip' of 6 lists.
zip6 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [(a, b, c, d, e, f)]
zip6 = zipWith6 (,,,,,)

-- | 'zipWith' of 6 lists.
zipWith6 :: (a -> b -> c -> d -> e -> f -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [r]
zipWith6 combine (a : as) (b : bs) (c : cs) (d : ds) (e : es) (f : fs) =
  combine a b c d e f : zipWith6 combine as bs cs ds es fs
zipWith6 _ _ _ _ _ _ _ = []

-- | 'unzip' into 6 lists.
unzip6 :: [(a, b, c, d, e, f)] -> ([a], [b], [c], [d], [e], [f])
unzip6 [] = ([], [], [], [], [], [])
unzip6 ((a, b, c, d, e, f) : rest) = (a : as, b : bs, c : cs, d : ds, e : es, f : fs)
  where (as, bs, cs, ds, es, fs) = unzip6 rest

-- | 'zip' of 7 lists.
zip7 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [(a, b, c, d, e, f, g)]
zip7 = zipWith7 (,,,,,,)

-- | 'zipWith' of 7 lists.
zipWith7 :: (a -> b -> c -> d -> e -> f -> g -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [r]
zipWith7 combine (a : as) (b : bs) (c : cs) (d : ds) (e : es) (f : fs) (g : gs) =
  combine a b c d e f g : zipWith7 combine as bs cs ds es fs gs
zipWith7 _ _ _ _ _ _ _ _ = []

-- | 'unzip' into 7 lists.
unzip7 :: [(a, b, c, d, e, f, g)] -> ([a], [b], [c], [d], [e], [f], [g])
unzip7 [] = ([], [], [], [], [], [], [])
unzip7 ((a, b, c, d, e, f, g) : rest) = (a : as, b : bs, c : cs, d : ds, e : es, f : fs, g : gs)
  where (as, bs, cs, ds, es, fs, gs) = unzip7 rest
