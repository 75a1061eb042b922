-- | Semaphores from which a thread takes one unit at a time. Waiters are served in order.
module Control.Concurrent.QSem (QSem, newQSem, waitQSem, signalQSem) where

import Control.Concurrent.QSemN

-- | A semaphore.
newtype QSem = QSem QSemN

-- | A semaphore with that many units free.
newQSem :: Int -> IO QSem
newQSem initial
  | initial < 0 = fail "newQSem: Initial quantity must be non-negative"
  | otherwise = QSem <$> newQSemN initial

-- | Waits until a unit is free, and takes it.
waitQSem :: QSem -> IO ()
waitQSem (QSem semaphore) = waitQSemN semaphore 1

-- | Frees a unit.
signalQSem :: QSem -> IO ()
signalQSem (QSem semaphore) = signalQSemN semaphore 1
