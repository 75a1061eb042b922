-- skip: unoptimised stress
-- A costly call on one of two constants is shared between the turns of a loop. Repeated, it would take an hour.
import Control.Monad (forM_)
import Data.IORef

search :: [Int] -> [Int]
search [] = []
search (depth : rest) = if paths depth < 0 then [] else paths depth : search rest

paths :: Int -> Int
paths n = if n < 2 then 1 else paths (n - 1) + paths (n - 2)

start :: Int -> [Int]
start turn = if turn `rem` 3 == 0 then [30, 1] else [29]

main = do
  total <- newIORef 0
  forM_ [1 .. 600000] $ \turn -> modifyIORef' total (+ sum (search (start turn)))
  readIORef total >>= print
