-- | Containers as lists: their text form, and the sorted lists from which they are built.
module Data.Containers.Listed (showsFromList, readsFromList, showsFromListWith, readsFromListWith, combineRuns, firstOfRuns) where

import Data.Containers.Strictness (Strictness, store)

-- | Shows elements as an application of @fromList@.
showsFromList :: Show a => Int -> [a] -> ShowS
showsFromList = showsFromListWith showList

-- | 'showsFromList', given the way to show the list.
showsFromListWith :: ([a] -> ShowS) -> Int -> [a] -> ShowS
showsFromListWith many precedence elements = showParen (precedence > 10) (showString "fromList " . many elements)

-- | Reads what 'showsFromList' shows.
readsFromList :: Read a => ([a] -> container) -> Int -> ReadS container
readsFromList = readsFromListWith readList

-- | 'readsFromList', given the way to read the list.
readsFromListWith :: ReadS [a] -> ([a] -> container) -> Int -> ReadS container
readsFromListWith many fromList precedence = readParen (precedence > 10) $ \text ->
  [(fromList elements, rest) | ("fromList", list) <- lex text, (elements, rest) <- many list]

-- | Combines the values of neighbours with equal keys. The function takes the later value first.
combineRuns :: Eq k => Strictness -> (k -> a -> a -> a) -> [(k, a)] -> [(k, a)]
combineRuns strictness combine = start
  where
    start [] = []
    start ((key, value) : rest) = run key value rest
    run key earlier ((next, later) : rest)
      | next == key = store strictness (combine next later earlier) (\value -> run next value rest)
    run key value rest = (key, value) : start rest
{-# INLINE combineRuns #-}

-- | Keeps the first of equal neighbours.
firstOfRuns :: Eq a => [a] -> [a]
firstOfRuns [] = []
firstOfRuns (x : xs) = x : firstOfRuns (dropWhile (== x) xs)
