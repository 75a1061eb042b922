-- verdict: nondeterministic
-- outcomes: 3
-- The variable is never used by two threads at once, but the kill can come between any two writes.
import Control.Concurrent
import Data.IORef

main = do
  progress <- newIORef (0 :: Int)
  done <- newEmptyMVar
  thread <- forkFinally (writeIORef progress 1 >> writeIORef progress 2) (\_ -> putMVar done ())
  killThread thread
  takeMVar done
  readIORef progress >>= print
