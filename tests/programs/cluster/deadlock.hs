-- flags: --nodes 2
-- exit: 1
-- stderr: thread blocked indefinitely in an MVar operation
-- The other node had the variable once, but nobody can fill it any more.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Distributed

main = do
  [_, other] <- nodes
  box <- newEmptyMVar
  spawnOn other (isEmptyMVar box) >>= wait >>= print
  takeMVar box :: IO ()
