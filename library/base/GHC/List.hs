{-# LANGUAGE LambdaCase, NoImplicitPrelude #-}

-- | The list functions of the Prelude, at lists. See Note [Fusion] in "GHC.Base".
module GHC.List
  ( map, (++), filter, concat, concatMap, head, last, tail, init, uncons, null, length, (!!)
  , foldl, foldl', foldl1, foldl1', foldr, foldr1, scanl, scanl', scanl1, scanr, scanr1
  , sum, product, maximum, minimum, and, or, any, all, elem, notElem, lookup
  , iterate, iterate', repeat, replicate, cycle, take, drop, splitAt, takeWhile, dropWhile, span, break, reverse
  , zip, zip3, zipWith, zipWith3, unzip, unzip3, errorEmptyList, reduceOr
  ) where

import GHC.Base
import GHC.Num

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Use const" -}

infixl 9 !!
infix 4 `elem`, `notElem`

-- | The failure of the named function on an empty list.
errorEmptyList :: String -> a
errorEmptyList function = errorWithoutStackTrace ("Prelude." ++ function ++ ": empty list")
{-# NOINLINE errorEmptyList #-}

-- | The first element.
head :: [a] -> a
head = foldr const emptyHead
{-# INLINE head #-}

emptyHead :: a
emptyHead = errorEmptyList "head"

-- | All but the first element.
tail :: [a] -> [a]
tail [] = errorEmptyList "tail"
tail (_ : as) = as

-- | The first element and the rest, if there are any.
uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (a : as) = Just (a, as)

-- | The last element.
last :: [a] -> a
last [] = errorEmptyList "last"
last (first : rest) = go first rest
  where
    go a [] = a
    go _ (b : bs) = go b bs

-- | All but the last element.
init :: [a] -> [a]
init [] = errorEmptyList "init"
init (first : rest) = go first rest
  where
    go _ [] = []
    go a (b : bs) = a : go b bs

-- | Whether there are no elements.
null :: [a] -> Bool
null = foldr (\_ _ -> False) True
{-# INLINE null #-}

-- | How many elements there are.
length :: [a] -> Int
length = foldl' (\count _ -> count + 1) 0
{-# INLINE length #-}

-- | The element at a position, counted from 0.
(!!) :: [a] -> Int -> a
list !! position
  | position < 0 = errorWithoutStackTrace "Prelude.!!: negative index"
  | otherwise = go list position
  where
    go :: [b] -> Int -> b
    go [] !_ = errorWithoutStackTrace "Prelude.!!: index too large"
    go (a : as) left = if left == 0 then a else go as (left - 1)

-- | The elements that satisfy the predicate.
filter :: (a -> Bool) -> [a] -> [a]
filter wanted as = build (\cons nil -> foldr (\a rest -> if wanted a then cons a rest else rest) nil as)
{-# INLINE filter #-}

-- | The lists, one after another.
concat :: [[a]] -> [a]
concat = concatMap id
{-# INLINE concat #-}

-- | The list for each element, one after another.
concatMap :: (a -> [b]) -> [a] -> [b]
concatMap f as = build (\cons nil -> foldr (\a rest -> foldr cons rest (f a)) nil as)
{-# INLINE concatMap #-}

-- | Folds from the left.
foldl :: (b -> a -> b) -> b -> [a] -> b
foldl f start as = foldr (\a continue -> oneShot (\total -> continue (f total a))) (oneShot id) as start
{-# INLINE foldl #-}

-- | Folds from the left, evaluating at each step.
foldl' :: (b -> a -> b) -> b -> [a] -> b
foldl' f start as = foldr (\a continue -> oneShot (\ !total -> continue (f total a))) (oneShot id) as start
{-# INLINE foldl' #-}

-- | 'foldl' from the first element.
foldl1 :: (a -> a -> a) -> [a] -> a
foldl1 _ [] = errorEmptyList "foldl1"
foldl1 f (a : as) = foldl f a as
{-# INLINE foldl1 #-}

-- | 'foldl'' from the first element.
foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' = reduceOr (errorEmptyList "foldl1'")
{-# INLINE foldl1' #-}

-- | 'foldr' from the last element. It fuses as 'reduceOr' does.
foldr1 :: (a -> a -> a) -> [a] -> a
foldr1 f as = foldr step (oneShot (\ !_ -> oneShot id)) as False (errorEmptyList "foldr1")
  where
    step a continue = oneShot $ \started -> oneShot $ \previous ->
      let rest = continue True a in if started then f previous rest else rest
{-# INLINE foldr1 #-}

-- | Every step of a left fold.
scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f = go
  where go total as = total : case as of { [] -> []; a : rest -> go (f total a) rest }
{-# INLINE scanl #-}

-- | Every step of a left fold, each evaluated.
scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f = go
  where go !total as = total : case as of { [] -> []; a : rest -> go (f total a) rest }
{-# INLINE scanl' #-}

-- | 'scanl' from the first element.
scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (a : as) = scanl f a as

-- | Every step of a right fold.
scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr f end = foldr (\a later -> f a (head later) : later) [end]
{-# INLINE scanr #-}

-- | 'scanr' from the last element.
scanr1 :: (a -> a -> a) -> [a] -> [a]
scanr1 _ [] = []
scanr1 _ [a] = [a]
scanr1 f (a : as) = f a (head later) : later where later = scanr1 f as

-- | The sum and the product, from the left.
sum, product :: Num a => [a] -> a
sum = foldl' (+) 0
{-# INLINE sum #-}
product = foldl' (*) 1
{-# INLINE product #-}

-- | The greatest and the least element.
maximum, minimum :: Ord a => [a] -> a
maximum = reduceOr (errorEmptyList "maximum") max
{-# INLINE maximum #-}
minimum = reduceOr (errorEmptyList "minimum") min
{-# INLINE minimum #-}

-- | 'foldl1'' with a value for the empty list. A flag marks the first element, so that it is one 'foldr' and fuses.
reduceOr :: a -> (a -> a -> a) -> [a] -> a
reduceOr missing f as = foldr step (oneShot (\ !_ -> oneShot id)) as False missing
  where step a continue = oneShot (\started -> oneShot (\total -> continue True $! if started then f total a else a))
{-# INLINE reduceOr #-}

-- | Whether all hold, and whether any does.
and, or :: [Bool] -> Bool
and = foldr (&&) True
{-# INLINE and #-}
or = foldr (||) False
{-# INLINE or #-}

-- | Whether any element satisfies the predicate, and whether all do.
any, all :: (a -> Bool) -> [a] -> Bool
any holds = foldr (\a rest -> holds a || rest) False
{-# INLINE any #-}
all holds = foldr (\a rest -> holds a && rest) True
{-# INLINE all #-}

-- | Whether the value is an element, and whether it is not.
elem, notElem :: Eq a => a -> [a] -> Bool
elem a = any (a ==)
{-# INLINE elem #-}
notElem a = all (a /=)
{-# INLINE notElem #-}

-- | The value of the first pair with the key.
lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ [] = Nothing
lookup key ((candidate, value) : rest) = if key == candidate then Just value else lookup key rest

-- | The value, then the function applied to it again and again.
iterate :: (a -> a) -> a -> [a]
iterate f start = build (\cons _ -> let go a = cons a (go (f a)) in go start)
{-# INLINE iterate #-}

-- | 'iterate' that evaluates each element as it gives the one before.
iterate' :: (a -> a) -> a -> [a]
iterate' f start = build (\cons _ -> let go a = case f a of { !next -> cons a (go next) } in go start)
{-# INLINE iterate' #-}

-- | The value for ever, as a cycle.
repeat :: a -> [a]
repeat a = as where as = a : as

-- | That many copies.
replicate :: Int -> a -> [a]
replicate count a = build (\cons nil -> let go left = if left <= 0 then nil else cons a (go (left - 1)) in go count)
{-# INLINE replicate #-}

-- | The list for ever, as a cycle.
cycle :: [a] -> [a]
cycle [] = errorEmptyList "cycle"
cycle as = loop where loop = as ++ loop

-- | At most that many elements from the front.
take :: Int -> [a] -> [a]
take count as = build (\cons nil ->
  let step a continue = oneShot (\ !left -> cons a (if left == (1 :: Int) then nil else continue (left - 1)))
  in if count > 0 then foldr step (oneShot (\ !_ -> nil)) as count else nil)
{-# INLINE take #-}

-- | What 'take' leaves.
drop :: Int -> [a] -> [a]
drop count list
  | count <= 0 = list
  | otherwise = case list of { [] -> []; _ : as -> drop (count - 1) as }

-- | 'take' and 'drop' at once.
splitAt :: Int -> [a] -> ([a], [a])
splitAt count list
  | count <= 0 = ([], list)
  | otherwise = case list of
      [] -> ([], [])
      a : as
        | count == 1 -> ([a], as)
        | otherwise -> let (front, back) = splitAt (count - 1) as in (a : front, back)

-- | The longest prefix whose elements satisfy the predicate.
takeWhile :: (a -> Bool) -> [a] -> [a]
takeWhile holds as = build (\cons nil -> foldr (\a rest -> if holds a then cons a rest else nil) nil as)
{-# INLINE takeWhile #-}

-- | What 'takeWhile' leaves.
dropWhile :: (a -> Bool) -> [a] -> [a]
dropWhile holds = go
  where
    go [] = []
    go list@(a : as) = if holds a then go as else list
{-# INLINE dropWhile #-}

-- | 'takeWhile' and 'dropWhile' at once.
span :: (a -> Bool) -> [a] -> ([a], [a])
span holds = go
  where
    go [] = ([], [])
    go list@(a : as)
      | holds a = let (front, back) = go as in (a : front, back)
      | otherwise = ([], list)
{-# INLINE span #-}

-- | Splits before the first element that satisfies the predicate.
break :: (a -> Bool) -> [a] -> ([a], [a])
break stops = span (not . stops)
{-# INLINE break #-}

-- | The elements from last to first.
reverse :: [a] -> [a]
reverse = go []
  where
    go done [] = done
    go done (a : as) = go (a : done) as

-- | Pairs elements, up to the end of the shorter list.
zip :: [a] -> [b] -> [(a, b)]
zip = zipWith (,)
{-# INLINE zip #-}

-- | 'zip' of three lists.
zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 = zipWith3 (,,)
{-# INLINE zip3 #-}

-- | Combines elements, up to the end of the shorter list. It fuses with the first.
zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f as bs = build (\cons nil ->
  let step a continue = oneShot (\case { [] -> nil; b : rest -> cons (f a b) (continue rest) })
  in foldr step (oneShot (\_ -> nil)) as bs)
{-# INLINE zipWith #-}

-- | 'zipWith' of three lists.
zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f firsts seconds thirds = build (\cons nil ->
  let go (a : as) (b : bs) (c : cs) = cons (f a b c) (go as bs cs)
      go _ _ _ = nil
  in go firsts seconds thirds)
{-# INLINE zipWith3 #-}

-- | Separates the halves of pairs.
unzip :: [(a, b)] -> ([a], [b])
unzip = foldr (\(a, b) ~(as, bs) -> (a : as, b : bs)) ([], [])
{-# INLINE unzip #-}

-- | Separates the parts of triples.
unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 = foldr (\(a, b, c) ~(as, bs, cs) -> (a : as, b : bs, c : cs)) ([], [], [])
{-# INLINE unzip3 #-}
