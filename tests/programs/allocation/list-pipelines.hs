-- args: 3000000
-- max-allocated-mb: 1
-- skip: stress unoptimised
-- Producers, transformers and consumers of lists become loops.
import Data.List (foldl')
import System.Environment

main = do
  [n] <- map read <$> getArgs :: IO [Int]
  print (sum (map (* 3) (filter odd [1 .. n])))
  print (length [() | x <- [1 .. n `div` 1000], y <- [1 .. 1000], (x + y) `mod` 7 == 0])
  print (foldl' max 0 (concatMap (\x -> [x `mod` 1001, x `mod` 1003]) [1 .. n]))
  print (all (> 0) (takeWhile (< n) [1 ..]))
