{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Sparks, threads and transactions.
module GHC.Conc
  ( par, pseq, numCapabilities, getNumCapabilities, setNumCapabilities, getNumProcessors
  , ThreadId (..), forkIO, forkIOWithUnmask, forkOn, forkOnWithUnmask, myThreadId, labelThread, yield
  , killThread, throwTo, mkWeakThreadId, ThreadStatus (..), BlockReason (..), threadStatus, threadCapability
  , threadDelay, registerDelay, threadWaitRead, threadWaitWrite, threadWaitReadSTM, threadWaitWriteSTM, closeFdWith
  , module GHC.Conc.STM, withMVar, childHandler, reportError
  , setUncaughtExceptionHandler, getUncaughtExceptionHandler
  ) where

import Control.Concurrent.MVar (withMVar)
import Control.Monad (void)
import GHC.Base
import GHC.Conc.Home (perNode)
import GHC.Conc.STM hiding (weakWhileTVar)
import GHC.Conc.Thread
import GHC.Exception
import GHC.IO
import GHC.IO.Buffer (Readiness (..), awaitDescriptor)
import GHC.IO.Exception
import GHC.IO.NativeString
import GHC.Ptr
import GHC.TopHandler
import GHC.Weak
import System.Posix.Types (Fd)

-- A case on an unlifted value performs it.
{- HLINT ignore "Redundant case" -}

infixr 0 `par`, `pseq`

-- | Offers the first argument to other workers, and gives the second.
par :: a -> b -> b
par a b = case par# a of _ -> b
{-# INLINE par #-}

-- | Evaluates the first argument before anything of the second.
pseq :: a -> b -> b
pseq a b = case a of !_ -> case ordered# of _ -> b
{-# INLINE pseq #-}

-- | How many workers this node has.
numCapabilities :: Int
numCapabilities = perNode getNumCapabilities
{-# NOINLINE numCapabilities #-}

-- | How many workers this node has.
getNumCapabilities :: IO Int
getNumCapabilities = IO (\s -> case workerCount# s of (# t, count #) -> (# t, I# count #))

-- | Checks the count and leaves the workers as they are: their number is fixed when the program starts.
setNumCapabilities :: Int -> IO ()
setNumCapabilities count =
  when (count <= 0) (fail ("setNumCapabilities: Capability count (" ++ show count ++ ") must be positive"))

-- | How many cores the process may use.
foreign import ccall unsafe "idler_processor_count" getNumProcessors :: IO Int

-- | Runs an action in a new thread. An exception that ends it is printed, unless it was killed or blocked for ever.
forkIO :: IO () -> IO ThreadId
forkIO action = IO $ \s -> case fork# (unIO (action `catch` childHandler)) s of
  (# t, thread #) -> (# t, ThreadId thread #)

-- | What ends a thread that has an uncaught exception.
childHandler :: SomeException -> IO ()
childHandler e
  | Just BlockedIndefinitelyOnMVar <- fromException e = pure ()
  | Just BlockedIndefinitelyOnSTM <- fromException e = pure ()
  | Just ThreadKilled <- fromException e = pure ()
  | otherwise = reportError e `catch` childHandler
{-# NOINLINE childHandler #-}

-- | 'forkIO' for an action that gets a way to take asynchronous exceptions.
forkIOWithUnmask :: ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkIOWithUnmask action = forkIO (action unsafeUnmask)

-- | 'forkIO'. The scheduler, not the number, picks the worker.
forkOn :: Int -> IO () -> IO ThreadId
forkOn _ = forkIO

-- | 'forkIOWithUnmask'. The scheduler, not the number, picks the worker.
forkOnWithUnmask :: Int -> ((forall a. IO a -> IO a) -> IO ()) -> IO ThreadId
forkOnWithUnmask _ action = forkIO (action unsafeUnmask)

-- | The thread that runs this.
myThreadId :: IO ThreadId
myThreadId = IO (\s -> case myThreadId# s of (# t, thread #) -> (# t, ThreadId thread #))

-- | Names a thread in reports.
labelThread :: ThreadId -> String -> IO ()
labelThread (ThreadId thread) label =
  withNativeString (filter (/= '\0') label) (\(Ptr text) -> primitive_ (labelThread# thread text))

-- | Throws 'ThreadKilled'.
killThread :: ThreadId -> IO ()
killThread thread = throwTo thread ThreadKilled

-- | A reference to a thread that does not keep it from being found blocked for ever.
mkWeakThreadId :: ThreadId -> IO (Weak ThreadId)
mkWeakThreadId name@(ThreadId thread) = case unsafeCoerce# thread :: () of !key -> mkWeak key name Nothing

-- | What a thread is doing.
data ThreadStatus = ThreadRunning | ThreadFinished | ThreadBlocked BlockReason | ThreadDied
  deriving (Eq, Ord, Show)

-- | What a thread waits for.
data BlockReason =
  BlockedOnMVar | BlockedOnBlackHole | BlockedOnException | BlockedOnSTM | BlockedOnForeignCall | BlockedOnOther
  deriving (Eq, Ord, Show)

-- | What a thread is doing at this moment. As under GHC's threaded runtime, a sleeper counts as blocked on an 'MVar'.
threadStatus :: ThreadId -> IO ThreadStatus
threadStatus (ThreadId thread) = IO $ \s -> case threadState# thread s of
  (# t, 0# #) -> (# t, ThreadRunning #)
  (# t, 1# #) -> (# t, ThreadFinished #)
  (# t, 3# #) -> (# t, ThreadBlocked BlockedOnSTM #)
  (# t, 4# #) -> (# t, ThreadBlocked BlockedOnBlackHole #)
  (# t, 5# #) -> (# t, ThreadBlocked BlockedOnException #)
  (# t, _ #) -> (# t, ThreadBlocked BlockedOnMVar #)

-- | No thread is tied to a worker, so this gives the first.
threadCapability :: ThreadId -> IO (Int, Bool)
threadCapability _ = pure (0, False)

-- | Lets other threads run.
yield :: IO ()
yield = primitive_ yield#

-- | Sleeps for at least that many microseconds.
threadDelay :: Int -> IO ()
threadDelay (I# microseconds) = primitive_ (delay# microseconds)

-- | A variable that turns true after that many microseconds.
registerDelay :: Int -> IO (TVar Bool)
registerDelay microseconds = fst <$> flagAfter (threadDelay microseconds)

flagAfter :: IO () -> IO (TVar Bool, ThreadId)
flagAfter wait = do
  flag <- newTVarIO False
  (flag,) <$> forkIOWithUnmask (\unmask -> unmask wait >> atomically (writeTVar flag True))

-- | Blocks until the descriptor can be read, or written.
threadWaitRead, threadWaitWrite :: Fd -> IO ()
threadWaitRead descriptor = void (awaitDescriptor Readable (fromIntegral descriptor) (-1))
threadWaitWrite descriptor = void (awaitDescriptor Writable (fromIntegral descriptor) (-1))

-- | A transaction that retries until the descriptor is ready, and an action that ends the watch.
threadWaitReadSTM, threadWaitWriteSTM :: Fd -> IO (STM (), IO ())
threadWaitReadSTM = watch . threadWaitRead
threadWaitWriteSTM = watch . threadWaitWrite

watch :: IO () -> IO (STM (), IO ())
watch wait = do
  (flag, thread) <- flagAfter wait
  pure (readTVar flag >>= \ready -> if ready then pure () else retry, killThread thread)

-- | Closes a descriptor. Threads that wait for it go on, and find it closed.
closeFdWith :: (Fd -> IO ()) -> Fd -> IO ()
closeFdWith = id
