-- | A space leak to find with @idler run --heap-profile heap.html examples/Leak.hs@.
module Main (main) where

import Data.List (foldl')
import qualified Data.Map as Map
import System.Environment (getArgs)

-- | A checksum of the numbers in each class. The map is evaluated at every step, but its values are not.
checksums :: [Integer] -> Map.Map Integer Integer
checksums = foldl' add Map.empty
  where
    add sums n = Map.alter (Just . increase n) (n `mod` 10) sums
    increase n Nothing = n
    increase n (Just total) = (total + n * n) `mod` 1000003

main :: IO ()
main = do
  arguments <- getArgs
  let count = case arguments of
        [size] -> read size
        _ -> 1000000
  print (sum (checksums [1 .. count]))
