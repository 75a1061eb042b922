-- args: 60 7
-- bench-args: 8500 50
-- A sum of totients with parListChunk and using; later chunks cost more than earlier ones.
import Control.Parallel.Strategies
import Data.List (maximumBy)
import Data.Ord (comparing)
import System.Environment (getArgs)

euclid :: Int -> Int -> Int
euclid a 0 = a
euclid a b = euclid b (a `rem` b)

coprime :: Int -> Int -> Bool
coprime a b = euclid a b == 1

totient :: Int -> Int
totient n = length (filter (coprime n) [1 .. n])

main :: IO ()
main = do
  [limit, chunk] <- map read <$> getArgs
  let totients = map totient [1 .. limit] `using` parListChunk chunk rdeepseq
      table = zip [1 :: Int ..] totients
      sparseness (n, phi) = n * 1000000 `div` phi
  putStrLn ("sum " ++ show (sum totients))
  putStrLn ("primes " ++ show (length [n | (n, phi) <- table, phi == n - 1]))
  putStrLn ("sparsest " ++ show (maximumBy (comparing sparseness) table))
