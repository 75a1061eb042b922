{-# LANGUAGE LambdaCase #-}

-- | Unbounded queues. Each operation takes amortised constant time.
module Control.Concurrent.STM.TQueue
  ( TQueue, newTQueue, newTQueueIO, readTQueue, tryReadTQueue, flushTQueue, peekTQueue, tryPeekTQueue
  , writeTQueue, unGetTQueue, isEmptyTQueue
  ) where

import Control.Monad (unless, (<$!>))
import GHC.Conc

-- | The oldest values in order, and the newest in reverse. Readers and writers seldom touch the same list.
data TQueue a = TQueue !(TVar [a]) !(TVar [a])

instance Eq (TQueue a) where
  TQueue a _ == TQueue b _ = a == b

-- | An empty queue.
newTQueue :: STM (TQueue a)
newTQueue = unsafeIOToSTM newTQueueIO

-- | An empty queue, outside any transaction.
newTQueueIO :: IO (TQueue a)
newTQueueIO = TQueue <$> newTVarIO [] <*> newTVarIO []

-- | Waits for the oldest value, and removes it.
readTQueue :: TQueue a -> STM a
readTQueue queue = tryReadTQueue queue >>= maybe retry pure

-- | Removes the oldest value, if there is one.
tryReadTQueue :: TQueue a -> STM (Maybe a)
tryReadTQueue (TQueue front back) = readTVar front >>= \case
  x : rest -> Just x <$ writeTVar front rest
  [] -> readTVar back >>= \case
    [] -> pure Nothing
    [x] -> Just x <$ writeTVar back []
    newest -> do
      -- The reversal is left for later: a transaction that took long would lose to every writer.
      let x : rest = reverse newest
      Just x <$ (writeTVar back [] >> writeTVar front rest)

-- | Removes every value.
flushTQueue :: TQueue a -> STM [a]
flushTQueue (TQueue front back) = (\oldest newest -> oldest ++ reverse newest) <$> clear front <*> clear back
  where
    clear var = readTVar var >>= \values -> values <$ unless (null values) (writeTVar var [])

-- | Waits for the oldest value, and leaves it.
peekTQueue :: TQueue a -> STM a
peekTQueue queue = tryPeekTQueue queue >>= maybe retry pure

-- | The oldest value, if there is one.
tryPeekTQueue :: TQueue a -> STM (Maybe a)
tryPeekTQueue queue@(TQueue front _) = readTVar front >>= \case
  x : _ -> pure (Just x)
  [] -> tryReadTQueue queue >>= traverse (\x -> x <$ unGetTQueue queue x)

-- | Adds a value at the end.
writeTQueue :: TQueue a -> a -> STM ()
writeTQueue (TQueue _ back) x = readTVar back >>= writeTVar back . (x :)

-- | Adds a value that is read next.
unGetTQueue :: TQueue a -> a -> STM ()
unGetTQueue (TQueue front _) x = readTVar front >>= writeTVar front . (x :)

-- | Whether the queue is empty.
isEmptyTQueue :: TQueue a -> STM Bool
isEmptyTQueue (TQueue front back) = readTVar front >>= \oldest -> if null oldest then null <$!> readTVar back else pure False
