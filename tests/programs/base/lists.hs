-- How lazy the list functions are: each line shows how far a result can be seen when its input ends in an error.
import Control.Exception
import Data.Foldable (foldr')
import Data.List

-- | Prints as much of the value as is defined.
partial :: Show a => a -> IO ()
partial = go . show
  where
    go text = try (evaluate text >>= traverse evaluate . take 1) >>= \next -> case next of
      Left (ErrorCall message) -> putStrLn ("<" ++ message ++ ">")
      Right [] -> putStrLn ""
      Right start -> putStr start >> go (drop 1 text)

bottom :: a
bottom = errorWithoutStackTrace "bottom"

cut :: [Int]
cut = 1 : 2 : 3 : bottom

main :: IO ()
main = do
  mapM_ (partial . ($ cut))
    [ take 3, take 0, init, intersperse 0, scanl (+) 0, scanl1 (+), scanr const 0, dropWhileEnd (> 1), nub, delete 2
    , insert 2, union [2], findIndices odd, zipWith (+) [1, 2, 3], \as -> zipWith (+) as [1, 2, 3], genericTake (3 :: Integer)
    , snd . mapAccumL (\total a -> (total + a, total)) 0, fst . splitAt 3, fst . partition odd, fst . unzip . map (, ())
    ]
  mapM_ (partial . ($ cut)) [inits, group, subsequences, map (take 1) . tails, map (take 3) . take 6 . permutations, transpose . (: [[4]])]
  partial (lines ("a\n\nb" ++ bottom))
  partial (words (" a b" ++ bottom))
  partial (unwords ["a", "b", bottom])
  partial (intercalate ", " ["a", bottom])
  partial (isPrefixOf [1, 2] cut, isInfixOf [2, 3] cut, elem 3 cut, isSubsequenceOf [1, 3] cut, null cut)
  mapM_ (partial . ($ ([] :: [Int]))) [head, last, maximum, foldr1 (+), foldl1' (+), (!! 0), (!! (-1)), minimumBy compare]
  print (permutations "abcd")
  print (sortOn snd (zip [1 :: Int ..] "mississippi"), sortBy (flip compare) [3, 1, 4, 1, 5, 9, 2, 6 :: Int])
  print (nubBy (<) [3, 1, 4, 0 :: Int], groupBy (<) [1, 2, 3, 2, 0, 3 :: Int], "banana" \\ "an", isSuffixOf "na" "banana")
  print (mapAccumR (\total a -> (total + a, total)) 0 [1, 2, 3 :: Int], foldr' (-) 0 [1, 2, 3 :: Int])
  print ([maxBound - 1 ..] :: [Int], [minBound + 3, minBound + 1 ..] :: [Int], [minBound, 1 ..] :: [Int])
  print ([5, 3 ..] :: [Word], take 3 [1, 1 .. 1 :: Int], [1, 1 .. 0 :: Int], [10, 7 .. 0 :: Integer], ['a', 'd' .. 'k'], [GT, EQ ..])
  print [(divMod a b, quotRem a b, gcd (a + 1) b) | a <- [7, -7, 0, minBound :: Int], b <- [2, -2, maxBound]]
