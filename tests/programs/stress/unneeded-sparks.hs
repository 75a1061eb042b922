-- args: 1000000
-- flags: --max-heap 16M
-- skip: stress unoptimised
-- Sparks that nobody needs neither pile up, nor delay the exit, nor let their errors out.
{-# LANGUAGE BangPatterns #-}
import Control.Parallel (par, pseq)
import System.Environment (getArgs)

collatzSteps :: Int -> Int
collatzSteps = go 0
  where
    go !steps 1 = steps
    go !steps n = go (steps + 1) (if even n then n `quot` 2 else 3 * n + 1)

sideShow :: Int -> Int
sideShow i
  | i `rem` 1000 == 0 = error "this spark is never needed"
  | otherwise = collatzSteps i
{-# NOINLINE sideShow #-}

scatter :: Int -> Int -> Int
scatter 0 !acc = acc
scatter i !acc = let unneeded = sideShow i in unneeded `par` (acc `pseq` scatter (i - 1) (acc + i `rem` 7))

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (scatter n 0)
