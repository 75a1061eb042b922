-- verdict: nondeterministic
-- outcomes: 2
-- A sleep is no way to wait for another thread.
import Control.Concurrent
import Data.IORef

main = do
  result <- newIORef "missing"
  forkIO (writeIORef result "there")
  threadDelay 10000000
  readIORef result >>= putStrLn
