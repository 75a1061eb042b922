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

main = do
  size <- (+ 20000000) . length <$> getArgs
  stream <- pure (upTo size)
  let total = count 0 stream
  total `par` threadDelay 50000
  print total
