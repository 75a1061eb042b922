-- | Finds the numbers that take longer than all before them to reach 1 by halving and by 3n + 1.
-- 'parBuffer' keeps a window of batches sparked ahead of the printing, so records appear as they
-- are found and memory stays constant.
--
-- > idler run examples/Collatz.hs [LIMIT]
module Main (main) where

import Control.Parallel.Strategies (parBuffer, rdeepseq, using)
import Data.Bits (shiftR)
import Data.Maybe (listToMaybe)
import System.Environment (getArgs)
import Text.Printf (printf)

steps :: Int -> Int
steps = go 0
  where
    go !count 1 = count
    go count n = go (count + 1) (if even n then n `shiftR` 1 else 3 * n + 1)

-- | The entries whose score beats every earlier one.
records :: [(Int, Int)] -> [(Int, Int)]
records = go 0
  where
    go _ [] = []
    go best (entry@(_, score) : rest)
      | score > best = entry : go score rest
      | otherwise = go best rest

main :: IO ()
main = do
  limit <- maybe 10_000_000 read . listToMaybe <$> getArgs
  let width = 20_000
      batch first = records [(n, steps n) | n <- [first .. min limit (first + width - 1)]]
      batches = map batch [1, 1 + width .. limit] `using` parBuffer 64 rdeepseq
      draw (n, count) = printf "%9d %4d steps %s\n" n count (replicate (count `div` 12) '#')
  mapM_ draw (records (concat batches))
