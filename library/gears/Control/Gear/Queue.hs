-- | A lock-free queue, built on compare-and-swap.
--
-- "Control.Gear.Queue.Linked" has the algorithm. Its operations are atomic, so here the verifier is told to take
-- each whole: a program with a few items has too many schedules otherwise.
module Control.Gear.Queue (Queue, newQueue, enqueue, dequeue) where

import qualified Control.Gear.Queue.Linked as Linked
import Data.IORef
import GHC.Conc.Steps (unobserved, verifying)

-- | First in, first out, for any number of threads at both ends. The verifier sees only the accesses to the
-- variable, and runs what follows each without a switch.
data Queue a = Queue !(Linked.Queue a) !(IORef ())

instance Eq (Queue a) where
  Queue _ a == Queue _ b = a == b

-- | An empty queue.
newQueue :: IO (Queue a)
newQueue = Queue <$> Linked.newQueue <*> newIORef ()

-- | Adds an item at the back. It is not evaluated.
enqueue :: Queue a -> a -> IO ()
enqueue (Queue linked marker) item
  | verifying = writeIORef marker () >> unobserved (Linked.enqueue linked item)
  | otherwise = Linked.enqueue linked item

-- | Takes the item at the front, if there is one. It never waits.
dequeue :: Queue a -> IO (Maybe a)
dequeue (Queue linked marker)
  | verifying = do
      -- Polling an empty queue must write nothing, to be known for a spin.
      empty <- readIORef marker >>= \() -> unobserved (Linked.isEmpty linked)
      if empty then pure Nothing else writeIORef marker () >> unobserved (Linked.dequeue linked)
  | otherwise = Linked.dequeue linked
