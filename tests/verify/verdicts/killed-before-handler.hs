-- verdict: deadlock
-- The thread can be killed before it has reached its `finally`.
import Control.Concurrent
import Control.Exception

main = do
  done <- newEmptyMVar
  thread <- forkIO (threadDelay 1000 `finally` putMVar done ())
  killThread thread
  takeMVar done
