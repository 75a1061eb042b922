-- A spark that is only evaluated later by the same function has no thunk, unless another worker takes it.
{-# LANGUAGE BangPatterns #-}
import Control.Exception (ErrorCall (..), evaluate, try)
import Control.Parallel (par, pseq)
import Control.Parallel.Strategies (rpar, rseq, runEval)
import System.Timeout (timeout)

nfib :: Int -> Int
nfib n
  | n < 2 = 1
  | otherwise = left `par` (right `pseq` left + right + 1)
  where
    left = nfib (n - 1)
    right = nfib (n - 2)

-- The thunks hold a list, a word and a double.
weigh :: [Int] -> Int -> Double -> Double
weigh path 0 !scale = scale * fromIntegral (sum path)
weigh path depth !scale = a `par` b `par` (c `pseq` a + b + c)
  where
    a = weigh (1 : path) (depth - 1) (scale / 2)
    b = weigh (2 : path) (depth - 1) (scale * 2)
    c = weigh path (depth - 1) scale

-- The spark is needed on one path only, and its result is no box.
search :: Int -> Int -> Maybe Int
search low high
  | low == high = if low * low `mod` 1009 == 2 then Just low else Nothing
  | otherwise = later `par` maybe later Just (search low middle)
  where
    middle = (low + high) `div` 2
    later = search (middle + 1) high

-- Deep enough for return barriers.
chain :: Int -> Integer
chain 0 = 0
chain n = runEval $ do
  here <- rpar (product [1 .. toInteger (n `mod` 30)])
  rest <- rseq (chain (n - 1))
  pure $! here + rest

failing :: Int -> Int
failing n
  | n < 2 = if n == 0 then error "at the bottom" else 1
  | otherwise = left `par` (right `pseq` left + right)
  where
    left = failing (n - 1)
    right = nfib (n - 2)

main :: IO ()
main = do
  print (nfib 22)
  print (weigh [] 7 1)
  print (search 1 4000, search 1 100)
  print (chain 1500)
  try (evaluate (failing 18 + failing 0)) >>= either (\(ErrorCall text) -> putStrLn text) print
  -- Frames that describe sparks are set aside, and resumed.
  let interrupted = nfib 27
  _ <- timeout 200 (evaluate interrupted)
  print interrupted
