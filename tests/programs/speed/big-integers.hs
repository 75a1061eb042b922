-- args: 100 300 127
-- max-allocated-mb: 2
-- bench-args: 5000 30000 4423
-- Integer bignums: a spigot for pi, factorials, Fibonacci numbers and the Lucas-Lehmer test.
import Data.Char (digitToInt)
import Data.List (foldl')
import System.Environment (getArgs)

-- The map x -> (a * x + b) / d.
data Affine = Affine !Integer !Integer !Integer

piDigits :: [Integer]
piDigits = go (Affine 1 0 1) 1
  where
    at (Affine a b d) x = (a * x + b) `div` d
    go f@(Affine a b d) k
      | k > 1 && digit == f `at` 4 = digit : go (Affine (10 * a) (10 * (b - digit * d)) d) k
      | otherwise = go (Affine (a * k) ((2 * a + b) * (2 * k + 1)) (d * (2 * k + 1))) (k + 1)
      where
        digit = f `at` 3

fibonacci :: Int -> Integer
fibonacci n = fst (foldl' (\(a, b) _ -> a `seq` (b, a + b)) (0, 1) [1 .. n])

isMersenneExponent :: Int -> Bool
isMersenneExponent p = foldl' (\s _ -> (s * s - 2) `mod` m) 4 [3 .. p] == 0
  where
    m = 2 ^ p - 1 :: Integer

digitSum :: Integer -> Int
digitSum = sum . map digitToInt . show

main :: IO ()
main = do
  [digits, n, top] <- map read <$> getArgs
  putStrLn (concatMap show (take 20 (drop (digits - 20) piDigits)))
  print (digitSum (product [1 .. toInteger n]))
  print (digitSum (fibonacci (4 * n)), gcd (fibonacci n) (fibonacci (n + 100)))
  print (filter isMersenneExponent [top - 12, top - 10 .. top])
