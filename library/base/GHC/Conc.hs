{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Sparks and threads.
module GHC.Conc
  ( par, pseq, numCapabilities, getNumCapabilities, setNumCapabilities, getNumProcessors
  , ThreadId (..), forkIO, forkIOWithUnmask, forkOn, forkOnWithUnmask, myThreadId, labelThread, yield, threadDelay
  , withMVar
  ) where

import Control.Concurrent.MVar (withMVar)
import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.TopHandler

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
numCapabilities = unsafePerformIO getNumCapabilities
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

-- | The name of a thread.
data ThreadId = ThreadId ThreadId#

number :: ThreadId -> Int
number (ThreadId thread) = I# (threadNumber# thread)

instance Eq ThreadId where
  a == b = number a == number b

instance Ord ThreadId where
  compare a b = compare (number a) (number b)

instance Show ThreadId where
  showsPrec precedence thread = showParen (precedence > 10) (showString "ThreadId " . shows (number thread))

-- | Runs an action in a new thread. An exception that ends it is printed, unless it was killed or blocked for ever.
forkIO :: IO () -> IO ThreadId
forkIO action = IO $ \s -> case fork# (unIO (action `catch` reportUncaught)) s of
  (# t, thread #) -> (# t, ThreadId thread #)

reportUncaught :: SomeException -> IO ()
reportUncaught e
  | Just BlockedIndefinitelyOnMVar <- fromException e = pure ()
  | Just BlockedIndefinitelyOnSTM <- fromException e = pure ()
  | Just ThreadKilled <- fromException e = pure ()
  | otherwise = reportError e `catch` reportUncaught
{-# NOINLINE reportUncaught #-}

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

-- | Does nothing: labels are for GHC's event log.
labelThread :: ThreadId -> String -> IO ()
labelThread _ _ = pure ()

-- | Lets other threads run.
yield :: IO ()
yield = primitive_ yield#

-- | Sleeps for at least that many microseconds.
threadDelay :: Int -> IO ()
threadDelay (I# microseconds) = primitive_ (delay# microseconds)
