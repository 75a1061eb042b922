-- | Unbounded first-in, first-out channels.
module Control.Concurrent.Chan (Chan, newChan, writeChan, readChan, dupChan, getChanContents, writeList2Chan) where

import Control.Concurrent.MVar
import GHC.IO

-- | The place to read from, and the empty place to write to.
data Chan a = Chan !(MVar (Stream a)) !(MVar (Stream a))
  deriving (Eq)

type Stream a = MVar (Item a)

data Item a = Item a !(Stream a)

-- | An empty channel.
newChan :: IO (Chan a)
newChan = newEmptyMVar >>= \end -> Chan <$> newMVar end <*> newMVar end

-- | Adds a value.
writeChan :: Chan a -> a -> IO ()
writeChan (Chan _ back) x = mask_ $ do
  next <- newEmptyMVar
  end <- takeMVar back
  putMVar end $! Item x next
  putMVar back next

-- | Waits for the oldest value, and takes it.
readChan :: Chan a -> IO a
readChan (Chan front _) = modifyMVar front $ \stream -> do
  Item x rest <- readMVar stream
  pure (rest, x)

-- | An empty channel that from now on gets whatever is written to either.
dupChan :: Chan a -> IO (Chan a)
dupChan (Chan _ back) = (`Chan` back) <$> (readMVar back >>= newMVar)

-- | All that will be read, lazily.
getChanContents :: Chan a -> IO [a]
getChanContents channel = unsafeInterleaveIO ((:) <$> readChan channel <*> getChanContents channel)

-- | Adds each value of a list.
writeList2Chan :: Chan a -> [a] -> IO ()
writeList2Chan = mapM_ . writeChan
