-- | The lock-free queue of Michael and Scott. A thread that stops half way holds up no other.
module Control.Gear.Queue (Queue, newQueue, enqueue, dequeue) where

import Data.IORef
import GHC.IORef (compareAndSwapIORef)

-- | First in, first out, for any number of threads at both ends.
data Queue a = Queue
  { front :: !(IORef (Link a)) -- ^ The node that was taken last.
  , back :: !(IORef (Link a)) -- ^ A node near the end. It is only a hint, and may lag behind the front.
  }

instance Eq (Queue a) where
  a == b = front a == front b

-- | The collector frees a node only when no thread has it, so a pointer that looks unchanged is unchanged.
data Link a = End | Node {item :: a, next :: !(IORef (Link a))}

-- | An empty queue.
newQueue :: IO (Queue a)
newQueue = do
  !start <- Node (errorWithoutStackTrace "Control.Gear.Queue: the first node has no item") <$> newIORef End
  Queue <$> newIORef start <*> newIORef start

-- | Adds an item at the back. It is not evaluated.
enqueue :: Queue a -> a -> IO ()
enqueue queue value = do
  !node <- Node value <$> newIORef End
  let linkAfter other = do
        linked <- compareAndSwapIORef (next other) End node
        if linked then writeIORef (back queue) node else readIORef (next other) >>= linkAfter
  readIORef (back queue) >>= linkAfter

-- | Takes the item at the front, if there is one. It never waits.
dequeue :: Queue a -> IO (Maybe a)
dequeue queue = do
  taken <- readIORef (front queue)
  first <- readIORef (next taken)
  case first of
    End -> pure Nothing
    Node {item} -> do
      moved <- compareAndSwapIORef (front queue) taken first
      if moved then pure (Just item) else dequeue queue
