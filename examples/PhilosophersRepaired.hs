-- | Dining philosophers. Each takes the lower-numbered fork first, so no cycle of waits can form.
module Main (main) where

import Control.Concurrent
import Control.Monad
import System.Environment

-- | A fork counts the meals that it has served.
type Fork = MVar Int

dine :: Fork -> Fork -> IO ()
dine first second = do
  a <- takeMVar first
  b <- takeMVar second
  putMVar second (b + 1)
  putMVar first (a + 1)

main :: IO ()
main = do
  arguments <- getArgs
  let seats = case arguments of
        [count] -> read count
        _ -> 3
  forks <- replicateM seats (newMVar 0)
  guests <- forM [0 .. seats - 1] $ \left -> do
    let right = (left + 1) `mod` seats
    done <- newEmptyMVar
    _ <- forkIO (dine (forks !! min left right) (forks !! max left right) >> putMVar done ())
    pure done
  mapM_ takeMVar guests
  mapM readMVar forks >>= print
