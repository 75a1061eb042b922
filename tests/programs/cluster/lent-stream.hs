-- flags: --nodes 2 --max-heap 150M
-- skip: stress unoptimised
-- A stream that was lent with a task is consumed in bounded space, though its head has a name.
import Control.Concurrent
import Control.Exception
import Control.Parallel
import System.Environment

count :: Int -> [Int] -> Int
count total [] = total
count total (n : ns) = (count $! total + n) ns
{-# NOINLINE count #-}

upTo :: Int -> [Int]
upTo n = [1 .. n]
{-# NOINLINE upTo #-}

-- Nor is a top-level stream kept for the sake of other nodes.
naturals :: [Int]
naturals = upTo 10000000

main = do
  print (count 0 naturals)
  size <- (+ 20000000) . length <$> getArgs
  stream <- pure (upTo size)
  let total = count 0 stream
  total `par` threadDelay 50000
  print total
