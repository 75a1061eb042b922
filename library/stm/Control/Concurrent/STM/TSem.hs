-- | Semaphores for transactions. They are not fair: a signal wakes every thread that waits.
module Control.Concurrent.STM.TSem (TSem, newTSem, waitTSem, signalTSem, signalTSemN) where

import Control.Concurrent.STM.TVar
import Control.Monad (when)
import Control.Monad.STM
import Numeric.Natural

-- | A count of units, which may start below zero.
newtype TSem = TSem (TVar Integer)
  deriving (Eq)

-- | A semaphore with that many units.
newTSem :: Integer -> STM TSem
newTSem !units = TSem <$> newTVar units

-- | Waits for a unit, and takes it.
waitTSem :: TSem -> STM ()
waitTSem (TSem count) = readTVar count >>= \units -> check (units > 0) >> (writeTVar count $! units - 1)

-- | Adds a unit.
signalTSem :: TSem -> STM ()
signalTSem (TSem count) = modifyTVar' count (+ 1)

-- | Adds that many units.
signalTSemN :: Natural -> TSem -> STM ()
signalTSemN units (TSem count) = when (units > 0) (modifyTVar' count (+ toInteger units))
