-- | Threads, and the ways that they communicate.
module Control.Concurrent
  ( ThreadId, myThreadId, forkIO, forkFinally, forkIOWithUnmask, forkOn, forkOnWithUnmask, forkOS, forkOSWithUnmask
  , killThread, throwTo, mkWeakThreadId, threadCapability
  , threadWaitRead, threadWaitWrite, threadWaitReadSTM, threadWaitWriteSTM
  , getNumCapabilities, setNumCapabilities, yield, threadDelay
  , module Control.Concurrent.MVar, module Control.Concurrent.Chan
  , module Control.Concurrent.QSem, module Control.Concurrent.QSemN
  , rtsSupportsBoundThreads, isCurrentThreadBound, runInBoundThread, runInUnboundThread
  ) where

import Control.Concurrent.Chan
import Control.Concurrent.MVar
import Control.Concurrent.QSem
import Control.Concurrent.QSemN
import Control.Exception
import GHC.Conc

-- | Runs an action in a new thread, and then gives its result or its exception to a function.
forkFinally :: IO a -> (Either SomeException a -> IO ()) -> IO ThreadId
forkFinally action finish = mask (\restore -> forkIO (try (restore action) >>= finish))

-- | 'forkIO': see 'rtsSupportsBoundThreads'.
forkOS :: IO () -> IO ThreadId
forkOS = forkIO

-- | 'forkIOWithUnmask': see 'rtsSupportsBoundThreads'.
forkOSWithUnmask :: ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkOSWithUnmask = forkIOWithUnmask

-- | No thread is bound to one of the operating system's.
rtsSupportsBoundThreads :: Bool
rtsSupportsBoundThreads = False

-- | See 'rtsSupportsBoundThreads'.
isCurrentThreadBound :: IO Bool
isCurrentThreadBound = pure rtsSupportsBoundThreads

-- | Runs the action: see 'rtsSupportsBoundThreads'.
runInBoundThread, runInUnboundThread :: IO a -> IO a
runInBoundThread = id
runInUnboundThread = id
