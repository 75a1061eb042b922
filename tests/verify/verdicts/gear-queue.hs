-- verdict: ok
-- outcomes: 1
-- The queue's algorithm, access by access, with two producers and two consumers: every item is taken once.
import Control.Concurrent
import Control.Gear.Queue.Linked
import Control.Monad
import Data.List (sort)
import Data.Maybe (catMaybes)

main = do
  queue <- newQueue
  boxes <- forM [Nothing <$ enqueue queue 'a', Nothing <$ enqueue queue 'b', dequeue queue, dequeue queue] $ \work -> do
    box <- newEmptyMVar
    box <$ forkIO (work >>= putMVar box)
  taken <- mapM takeMVar boxes
  left <- replicateM 2 (dequeue queue)
  print (sort (catMaybes (taken ++ left)))
