-- args: 6 60
-- bench-args: 64 20000
-- Parallel tasks share a lazily built table of primes (a CAF), each forcing as much of it as it needs.
import Control.DeepSeq (NFData (..))
import Control.Parallel.Strategies (parList, rdeepseq, using)
import System.Environment (getArgs)

primes :: [Int]
primes = 2 : filter isPrime [3, 5 ..]

isPrime :: Int -> Bool
isPrime n = all (\p -> n `rem` p /= 0) (takeWhile (\p -> p * p <= n) primes)

data Census = Census {found :: Int, twins :: Int, widestGap :: Int} deriving (Show)

instance NFData Census where
  rnf (Census a b c) = rnf (a, b, c)

instance Semigroup Census where
  Census a b c <> Census x y z = Census (a + x) (b + y) (max c z)

instance Monoid Census where
  mempty = Census 0 0 0

census :: Int -> Int -> Census
census width start = Census (length here) (length (filter (== 2) gaps)) (maximum (0 : gaps))
  where
    here = filter isPrime [start .. start + width - 1]
    gaps = zipWith (-) (drop 1 here) here

main :: IO ()
main = do
  [tasks, width] <- map read <$> getArgs
  let results = [census width (k * 100000000) | k <- [1 .. tasks]] `using` parList rdeepseq
  print (mconcat results)
  print (head results)
  print (last results)
