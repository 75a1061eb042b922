-- verdict: nondeterministic
-- outcomes: 2
-- The order of ThreadIds is that of the forks.
import Control.Concurrent
import Control.Monad

main = do
  boxes <- replicateM 2 newEmptyMVar
  forM_ boxes (\box -> forkIO (forkIO (pure ()) >>= putMVar box))
  [a, b] <- mapM takeMVar boxes
  print (a < b)
