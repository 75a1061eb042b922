-- | Unbounded channels that can have several readers of every value.
module Control.Concurrent.STM.TChan
  ( TChan, newTChan, newTChanIO, newBroadcastTChan, newBroadcastTChanIO, dupTChan, cloneTChan
  , readTChan, tryReadTChan, peekTChan, tryPeekTChan, writeTChan, unGetTChan, isEmptyTChan
  ) where

import Control.Monad ((<$!>))
import Data.Maybe (isNothing)
import GHC.Conc

-- | The next link to read, and the link at the end.
data TChan a = TChan !(TVar (Link a)) !(TVar (Link a))
  deriving (Eq)

type Link a = TVar (Item a)

data Item a = End | Item a !(Link a)

-- | An empty channel.
newTChan :: STM (TChan a)
newTChan = unsafeIOToSTM newTChanIO

-- | An empty channel, outside any transaction.
newTChanIO :: IO (TChan a)
newTChanIO = newTVarIO End >>= \end -> TChan <$> newTVarIO end <*> newTVarIO end

-- | A channel that is read only through 'dupTChan', so that values which no copy awaits are freed.
newBroadcastTChan :: STM (TChan a)
newBroadcastTChan = unsafeIOToSTM (broadcast "newBroadcastTChan")

-- | 'newBroadcastTChan' outside any transaction.
newBroadcastTChanIO :: IO (TChan a)
newBroadcastTChanIO = broadcast "newBroadcastTChanIO"

broadcast :: String -> IO (TChan a)
broadcast maker = TChan <$> newTVarIO unreadable <*> (newTVarIO End >>= newTVarIO)
  where
    unreadable = error ("reading from a TChan created by " ++ maker ++ "; use dupTChan first")

-- | Another reader, of what is written from now on.
dupTChan :: TChan a -> STM (TChan a)
dupTChan (TChan _ back) = (`TChan` back) <$> (readTVar back >>= newTVar)

-- | Another reader, which starts where this one stands.
cloneTChan :: TChan a -> STM (TChan a)
cloneTChan (TChan front back) = (`TChan` back) <$> (readTVar front >>= newTVar)

-- | Waits for the next value, and removes it.
readTChan :: TChan a -> STM a
readTChan channel = tryReadTChan channel >>= maybe retry pure

-- | Removes the next value, if there is one.
tryReadTChan :: TChan a -> STM (Maybe a)
tryReadTChan (TChan front _) = do
  item <- readTVar front >>= readTVar
  case item of
    End -> pure Nothing
    Item x rest -> Just x <$ writeTVar front rest

-- | Waits for the next value, and leaves it.
peekTChan :: TChan a -> STM a
peekTChan channel = tryPeekTChan channel >>= maybe retry pure

-- | The next value, if there is one.
tryPeekTChan :: TChan a -> STM (Maybe a)
tryPeekTChan (TChan front _) = do
  item <- readTVar front >>= readTVar
  case item of
    End -> pure Nothing
    Item x _ -> pure (Just x)

-- | Adds a value at the end.
writeTChan :: TChan a -> a -> STM ()
writeTChan (TChan _ back) x = do
  end <- readTVar back
  next <- newTVar End
  writeTVar end $! Item x next
  writeTVar back next

-- | Adds a value that this reader gets next.
unGetTChan :: TChan a -> a -> STM ()
unGetTChan (TChan front _) x = readTVar front >>= newTVar . Item x >>= writeTVar front

-- | Whether this reader has nothing to read.
isEmptyTChan :: TChan a -> STM Bool
isEmptyTChan channel = isNothing <$!> tryPeekTChan channel
