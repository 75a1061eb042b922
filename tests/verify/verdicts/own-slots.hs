-- verdict: ok
-- Threads that write different elements of one array do not depend on each other.
import Control.Concurrent.Async
import Data.Array.IO

main = do
  results <- newArray (1, 4) 0 :: IO (IOUArray Int Int)
  forConcurrently_ [1 .. 4] (\n -> writeArray results n (n * n))
  getElems results >>= print
