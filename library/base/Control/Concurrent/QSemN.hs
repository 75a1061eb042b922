-- | Semaphores from which a thread takes any quantity at once. Waiters are served in order.
module Control.Concurrent.QSemN (QSemN, newQSemN, waitQSemN, signalQSemN) where

import Control.Concurrent.MVar
import Control.Exception
import Control.Monad

-- | A quantity semaphore.
newtype QSemN = QSemN (MVar State)

-- | The free quantity, and the queue of waiters: its front, and its back reversed.
data State = State !Int [Waiter] [Waiter]

-- | A quantity, and a box that is filled by whoever comes first: the granter, or the waiter that gives up.
data Waiter = Waiter !Int !(MVar ())

-- | A semaphore with that quantity free.
newQSemN :: Int -> IO QSemN
newQSemN initial
  | initial < 0 = fail "newQSemN: Initial quantity must be non-negative"
  | otherwise = QSemN <$> newMVar (State initial [] [])

-- | Waits until that quantity is free, and takes it.
waitQSemN :: QSemN -> Int -> IO ()
waitQSemN semaphore@(QSemN state) !wanted = mask_ $ do
  State free front back <- takeMVar state
  if wanted <= free
    then putMVar state $! State (free - wanted) front back
    else do
      box <- newEmptyMVar
      putMVar state $! State free front (Waiter wanted box : back)
      readMVar box `onException` do
        withdrawn <- tryPutMVar box ()
        unless withdrawn (signalQSemN semaphore wanted)

-- | Frees that quantity.
signalQSemN :: QSemN -> Int -> IO ()
signalQSemN (QSemN state) !freed = uninterruptibleMask_ $ do
  State free front back <- takeMVar state
  grant (State (free + freed) front back) >>= putMVar state

grant :: State -> IO State
grant state = case state of
  State free [] back@(_ : _) -> grant (State free (reverse back) [])
  State free (Waiter wanted box : front) back
    | wanted <= free -> do
        granted <- tryPutMVar box ()
        grant (State (if granted then free - wanted else free) front back)
    | otherwise -> do
        waiting <- isEmptyMVar box
        if waiting then pure state else grant (State free front back)
  _ -> pure state
