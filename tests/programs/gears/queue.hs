-- Every item is taken once, and each consumer sees each producer's items in order.
import Control.Concurrent (yield)
import Control.Concurrent.Async
import Control.Gear.Queue
import Control.Monad
import Data.List (sort)

main = do
  queue <- newQueue
  dequeue queue >>= print
  mapM_ (enqueue queue) [(0, 1), (0, 2)]
  replicateM 3 (dequeue queue) >>= print
  let count = 2000 :: Int
      produce who = forM_ [1 .. count] (enqueue queue . (who,))
      next = dequeue queue >>= maybe (yield >> next) pure
  (_, taken) <- concurrently (mapConcurrently_ produce [1 .. 3 :: Int]) (replicateConcurrently 3 (replicateM count next))
  print (sort (concat taken) == [(who, i) | who <- [1 .. 3], i <- [1 .. count]])
  print (and [own == sort own | items <- taken, who <- [1 .. 3], let own = filter ((== who) . fst) items])
  enqueue queue undefined
  dequeue queue >>= print . void
