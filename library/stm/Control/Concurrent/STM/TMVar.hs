-- | Boxes that are full or empty, for transactions.
module Control.Concurrent.STM.TMVar
  ( TMVar, newTMVar, newEmptyTMVar, newTMVarIO, newEmptyTMVarIO, takeTMVar, putTMVar, readTMVar, tryReadTMVar
  , swapTMVar, tryTakeTMVar, tryPutTMVar, isEmptyTMVar, mkWeakTMVar
  ) where

import Control.Monad ((<$!>))
import Data.Maybe (isNothing)
import GHC.Conc
import GHC.Conc.STM (weakWhileTVar)
import System.Mem.Weak (Weak)

-- | A box for at most one value.
newtype TMVar a = TMVar (TVar (Maybe a))
  deriving (Eq)

-- | A full box.
newTMVar :: a -> STM (TMVar a)
newTMVar = fmap TMVar . newTVar . Just

-- | An empty box.
newEmptyTMVar :: STM (TMVar a)
newEmptyTMVar = TMVar <$> newTVar Nothing

-- | A full box, outside any transaction.
newTMVarIO :: a -> IO (TMVar a)
newTMVarIO = fmap TMVar . newTVarIO . Just

-- | An empty box, outside any transaction.
newEmptyTMVarIO :: IO (TMVar a)
newEmptyTMVarIO = TMVar <$> newTVarIO Nothing

-- | Waits for a value, and removes it.
takeTMVar :: TMVar a -> STM a
takeTMVar box@(TMVar var) = readTMVar box <* writeTVar var Nothing

-- | Waits until the box is empty, and fills it.
putTMVar :: TMVar a -> a -> STM ()
putTMVar (TMVar var) x = readTVar var >>= maybe (writeTVar var (Just x)) (const retry)

-- | Waits for a value, and leaves it.
readTMVar :: TMVar a -> STM a
readTMVar (TMVar var) = readTVar var >>= maybe retry pure

-- | The value, if there is one.
tryReadTMVar :: TMVar a -> STM (Maybe a)
tryReadTMVar (TMVar var) = readTVar var

-- | Waits for a value, and replaces it.
swapTMVar :: TMVar a -> a -> STM a
swapTMVar box@(TMVar var) new = readTMVar box <* writeTVar var (Just new)

-- | Removes the value, if there is one.
tryTakeTMVar :: TMVar a -> STM (Maybe a)
tryTakeTMVar (TMVar var) = readTVar var >>= traverse (<$ writeTVar var Nothing)

-- | Fills the box if it is empty, and says whether it was.
tryPutTMVar :: TMVar a -> a -> STM Bool
tryPutTMVar (TMVar var) x = readTVar var >>= maybe (True <$ writeTVar var (Just x)) (const (pure False))

-- | Whether the box is empty.
isEmptyTMVar :: TMVar a -> STM Bool
isEmptyTMVar (TMVar var) = isNothing <$!> readTVar var

-- | A weak pointer to the box, with an action to run after it has died.
mkWeakTMVar :: TMVar a -> IO () -> IO (Weak (TMVar a))
mkWeakTMVar box@(TMVar var) = weakWhileTVar var box
