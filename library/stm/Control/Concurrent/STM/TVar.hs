-- | Variables that transactions share.
module Control.Concurrent.STM.TVar
  ( TVar, newTVar, newTVarIO, readTVar, readTVarIO, writeTVar, modifyTVar, modifyTVar', stateTVar, swapTVar
  , registerDelay, mkWeakTVar
  ) where

import GHC.Conc
import GHC.Conc.STM (weakWhileTVar)
import System.Mem.Weak (Weak)

-- | Applies a function to the value, lazily.
modifyTVar :: TVar a -> (a -> a) -> STM ()
modifyTVar var f = readTVar var >>= writeTVar var . f

-- | Applies a function to the value, and evaluates the result.
modifyTVar' :: TVar a -> (a -> a) -> STM ()
modifyTVar' var f = readTVar var >>= \old -> writeTVar var $! f old

-- | 'modifyTVar' with a result.
stateTVar :: TVar s -> (s -> (a, s)) -> STM a
stateTVar var f = readTVar var >>= \old -> let (result, new) = f old in result <$ writeTVar var new

-- | Replaces the value, and gives the old one.
swapTVar :: TVar a -> a -> STM a
swapTVar var new = readTVar var <* writeTVar var new

-- | A weak pointer to the variable, with an action to run after it has died.
mkWeakTVar :: TVar a -> IO () -> IO (Weak (TVar a))
mkWeakTVar var = weakWhileTVar var var
