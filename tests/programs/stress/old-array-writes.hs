-- args: 20000 200000
-- Fresh values are written all over a big boxed array that has already survived collections.
{-# LANGUAGE BangPatterns #-}
import Control.Monad (foldM)
import Data.Array.IO
import System.Environment (getArgs)
import System.Mem (performGC)

data Cell = Untouched | Cell !Int !Int !Int

weight :: Cell -> Int
weight Untouched = 0
weight (Cell visits first latest) = visits * visits + latest - first

visit :: Int -> Cell -> Cell
visit now Untouched = Cell 1 now now
visit now (Cell visits first _) = Cell (visits + 1) first now

main :: IO ()
main = do
  [size, writes] <- map read <$> getArgs
  cells <- newArray (0, size - 1) Untouched :: IO (IOArray Int Cell)
  performGC
  let go :: Int -> Int -> IO ()
      go !now !at
        | now == writes = pure ()
        | otherwise = do
            old <- readArray cells at
            writeArray cells at $! visit now old
            go (now + 1) (if now `rem` 64 == 0 then (at * 7919 + now) `rem` size else (at + 3) `rem` size)
  go 0 0
  foldM (\ !acc i -> (acc +) . weight <$> readArray cells i) 0 [0 .. size - 1] >>= print
