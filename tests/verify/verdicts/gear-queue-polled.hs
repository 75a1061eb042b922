-- verdict: ok
-- outcomes: 1
-- The queue's operations are single steps, and a consumer that polls it is known to wait.
import Control.Concurrent
import Control.Gear.Queue
import Control.Monad
import Data.List (sort)

main = do
  queue <- newQueue
  let next = dequeue queue >>= maybe (yield >> next) pure
  mapM_ (forkIO . mapM_ (enqueue queue)) ["ab", "c"]
  taken <- replicateM 3 next
  print (sort taken, filter (/= 'c') taken)
