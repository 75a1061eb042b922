-- args: 6 100 30
-- max-allocated-mb: 0.8
-- bench-args: 12 6000 600
-- Lazy lists and comprehensions: queens, an endless sieve and Pythagorean triples.
import System.Environment (getArgs)

queens :: Int -> [[Int]]
queens n = place n
  where
    place 0 = [[]]
    place k = [q : qs | qs <- place (k - 1), q <- [1 .. n], safe q qs]
    safe q qs = and [q /= c && abs (q - c) /= d | (d, c) <- zip [1 ..] qs]

primes :: [Int]
primes = sieve [2 ..]
  where
    sieve (p : xs) = p : sieve [x | x <- xs, x `mod` p /= 0]
    sieve [] = []

twins :: [Int] -> [(Int, Int)]
twins ps = [(p, q) | (p, q) <- zip ps (tail ps), q - p == 2]

triples :: [(Int, Int, Int)]
triples = [(a, b, c) | c <- [1 ..], b <- [1 .. c], a <- [1 .. b], a * a + b * b == c * c]

main :: IO ()
main = do
  [board, primeCount, tripleCount] <- map read <$> getArgs
  let solutions = queens board
      firstPrimes = take primeCount primes
  print (head solutions)
  print (length solutions)
  print (last firstPrimes, length (twins firstPrimes))
  print (triples !! tripleCount)
