-- | Queues of bounded length. Each operation takes amortised constant time.
module Control.Concurrent.STM.TBQueue
  ( TBQueue, newTBQueue, newTBQueueIO, readTBQueue, tryReadTBQueue, flushTBQueue, peekTBQueue, tryPeekTBQueue
  , writeTBQueue, unGetTBQueue, lengthTBQueue, isEmptyTBQueue, isFullTBQueue
  ) where

import Control.Concurrent.STM.TQueue
import Control.Concurrent.STM.TVar
import Control.Monad (unless, (<$!>))
import GHC.Conc
import Numeric.Natural

-- | The free places are counted in two parts, so that readers and writers seldom touch the same count.
data TBQueue a = TBQueue {values :: !(TQueue a), vacated :: !(TVar Int), writable :: !(TVar Int), capacity :: !Int}

instance Eq (TBQueue a) where
  a == b = values a == values b

-- | An empty queue for at most that many values.
newTBQueue :: Natural -> STM (TBQueue a)
newTBQueue = unsafeIOToSTM . newTBQueueIO

-- | 'newTBQueue' outside any transaction.
newTBQueueIO :: Natural -> IO (TBQueue a)
newTBQueueIO limit = TBQueue <$> newTQueueIO <*> newTVarIO 0 <*> newTVarIO places <*> pure places
  where
    places = fromIntegral (min limit (fromIntegral (maxBound :: Int)))

-- | Waits for the oldest value, and removes it.
readTBQueue :: TBQueue a -> STM a
readTBQueue queue = readTQueue (values queue) <* modifyTVar' (vacated queue) (+ 1)

-- | Removes the oldest value, if there is one.
tryReadTBQueue :: TBQueue a -> STM (Maybe a)
tryReadTBQueue queue = tryReadTQueue (values queue) >>= traverse (<$ modifyTVar' (vacated queue) (+ 1))

-- | Removes every value.
flushTBQueue :: TBQueue a -> STM [a]
flushTBQueue queue = do
  empty <- isEmptyTBQueue queue
  unless empty (writeTVar (vacated queue) 0 >> writeTVar (writable queue) (capacity queue))
  flushTQueue (values queue)

-- | Waits for the oldest value, and leaves it.
peekTBQueue :: TBQueue a -> STM a
peekTBQueue = peekTQueue . values

-- | The oldest value, if there is one.
tryPeekTBQueue :: TBQueue a -> STM (Maybe a)
tryPeekTBQueue = tryPeekTQueue . values

-- | Waits for a free place, and adds a value at the end.
writeTBQueue :: TBQueue a -> a -> STM ()
writeTBQueue queue x = claimPlace queue >> writeTQueue (values queue) x

-- | Waits for a free place, and adds a value that is read next.
unGetTBQueue :: TBQueue a -> a -> STM ()
unGetTBQueue queue x = claimPlace queue >> unGetTQueue (values queue) x

claimPlace :: TBQueue a -> STM ()
claimPlace queue = do
  ready <- readTVar (writable queue)
  places <- if ready > 0 then pure ready else swapTVar (vacated queue) 0
  if places > 0 then writeTVar (writable queue) $! places - 1 else retry

-- | How many values the queue holds.
lengthTBQueue :: TBQueue a -> STM Natural
lengthTBQueue queue = do
  free <- (+) <$> readTVar (vacated queue) <*> readTVar (writable queue)
  pure $! fromIntegral (capacity queue - free)

-- | Whether the queue is empty.
isEmptyTBQueue :: TBQueue a -> STM Bool
isEmptyTBQueue = isEmptyTQueue . values

-- | Whether a writer would wait.
isFullTBQueue :: TBQueue a -> STM Bool
isFullTBQueue queue = readTVar (writable queue) >>= \ready -> if ready > 0 then pure False else (== 0) <$!> readTVar (vacated queue)
