{-# LANGUAGE LambdaCase #-}

-- | The lock-free queue of Michael and Scott. A thread that stops half way holds up no other.
module Control.Gear.Queue.Linked (Queue, newQueue, enqueue, dequeue, isEmpty) where

import Control.Monad (when)
import Data.IORef
import GHC.IORef (compareAndSwapIORef)

-- | First in, first out, for any number of threads at both ends.
data Queue a = Queue
  { front :: !(IORef (Link a)) -- ^ The node that was taken last.
  , back :: !(IORef (Link a)) -- ^ A node near the end. It is only a hint, and may lag behind the front.
  }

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
  -- The hint moves only when it has been found stale, which halves the writes to it.
  let linkAfter stale other = readIORef (next other) >>= \case
        following@Node {} -> linkAfter True following
        End -> do
          linked <- compareAndSwapIORef (next other) End node
          if linked then when stale (writeIORef (back queue) node) else linkAfter stale other
  readIORef (back queue) >>= linkAfter False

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

-- | Whether there is nothing to take.
isEmpty :: Queue a -> IO Bool
isEmpty queue = readIORef (front queue) >>= readIORef . next >>= \case
  End -> pure True
  Node {} -> pure False
