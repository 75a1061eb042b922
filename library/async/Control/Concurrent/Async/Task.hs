{-# LANGUAGE MagicHash #-}

-- | Starting, awaiting and cancelling one action.
module Control.Concurrent.Async.Task
  ( Async (asyncThreadId), compareAsyncs, async, asyncBound, asyncOn, asyncWithUnmask, asyncOnWithUnmask
  , withAsync, withAsyncBound, withAsyncOn, withAsyncWithUnmask, withAsyncOnWithUnmask
  , wait, poll, waitCatch, waitSTM, pollSTM, waitCatchSTM, patiently
  , cancel, uninterruptibleCancel, cancelWith, AsyncCancelled (..)
  ) where

import Control.Concurrent
import Control.Concurrent.STM.TMVar
import Control.Exception
import Control.Monad (void)
import Control.Monad.STM
import Data.Hashable (Hashable (..))
import Data.Ord (comparing)
import GHC.Conc (ThreadId (..))
import GHC.Conc.Home (atHomeOf)
import GHC.Exts (unsafeCoerce#)
import GHC.IO (unsafeUnmask)

-- | An action that has been started.
data Async a = Async {asyncThreadId :: !ThreadId, outcomeOf :: STM (Either SomeException a)}

instance Eq (Async a) where
  a == b = asyncThreadId a == asyncThreadId b

instance Ord (Async a) where
  compare = comparing asyncThreadId

instance Hashable (Async a) where
  hashWithSalt salt = hashWithSalt salt . asyncThreadId

instance Functor Async where
  fmap f (Async thread outcome) = Async thread (fmap f <$> outcome)

-- | Orders actions of different types.
compareAsyncs :: Async a -> Async b -> Ordering
compareAsyncs a b = compare (asyncThreadId a) (asyncThreadId b)

-- | Called with exceptions masked, so that the thread cannot end without an outcome.
start :: (IO () -> IO ThreadId) -> IO a -> IO (Async a)
start fork action = do
  outcome <- newEmptyTMVarIO
  thread <- fork (try action >>= atomically . putTMVar outcome)
  pure (Async thread (readTMVar outcome))

detached :: (IO () -> IO ThreadId) -> IO a -> IO (Async a)
detached fork action = mask (\restore -> start fork (restore action))

scoped :: (IO () -> IO ThreadId) -> IO a -> (Async a -> IO b) -> IO b
scoped fork action use = mask $ \restore -> do
  task <- start fork (restore action)
  (restore (use task) `onException` uninterruptibleCancel task) <* uninterruptibleCancel task

-- | Starts an action by 'forkIO', or by 'forkOS'.
async, asyncBound :: IO a -> IO (Async a)
async = detached forkIO
asyncBound = detached forkOS

-- | Starts an action by 'forkOn'.
asyncOn :: Int -> IO a -> IO (Async a)
asyncOn = detached . forkOn

-- | 'async' for an action that gets a way to take asynchronous exceptions.
asyncWithUnmask :: ((forall b. IO b -> IO b) -> IO a) -> IO (Async a)
asyncWithUnmask action = async (action unsafeUnmask)

-- | 'asyncOn' for an action that gets a way to take asynchronous exceptions.
asyncOnWithUnmask :: Int -> ((forall b. IO b -> IO b) -> IO a) -> IO (Async a)
asyncOnWithUnmask worker action = asyncOn worker (action unsafeUnmask)

-- | 'async' and 'asyncBound' for an action that is cancelled when the function ends.
withAsync, withAsyncBound :: IO a -> (Async a -> IO b) -> IO b
withAsync = scoped forkIO
withAsyncBound = scoped forkOS

-- | 'asyncOn' for an action that is cancelled when the function ends.
withAsyncOn :: Int -> IO a -> (Async a -> IO b) -> IO b
withAsyncOn = scoped . forkOn

-- | 'withAsync' for an action that gets a way to take asynchronous exceptions.
withAsyncWithUnmask :: ((forall c. IO c -> IO c) -> IO a) -> (Async a -> IO b) -> IO b
withAsyncWithUnmask action = withAsync (action unsafeUnmask)

-- | 'withAsyncOn' for an action that gets a way to take asynchronous exceptions.
withAsyncOnWithUnmask :: Int -> ((forall c. IO c -> IO c) -> IO a) -> (Async a -> IO b) -> IO b
withAsyncOnWithUnmask worker action = withAsyncOn worker (action unsafeUnmask)

-- | When an action is found blocked for ever, so is whoever waits for it. That one waits again, to get its outcome.
patiently :: STM a -> IO a
patiently transaction = atomically transaction `catch` \BlockedIndefinitelyOnSTM -> atomically transaction

-- | Waits for the result, or throws what the action threw.
wait :: Async a -> IO a
wait task = waitCatch task >>= either throwIO pure

-- | Waits for the exception or the result.
waitCatch :: Async a -> IO (Either SomeException a)
waitCatch task = beside task (patiently (waitCatchSTM task))

-- | The exception or the result, if the action has ended.
poll :: Async a -> IO (Maybe (Either SomeException a))
poll task = beside task (atomically (pollSTM task))

-- | The outcome is in a 'TVar', which only the node that started the action can read.
beside :: Async a -> IO b -> IO b
beside Async {asyncThreadId = ThreadId thread} = atHomeOf (unsafeCoerce# thread)

-- | 'wait' in a transaction.
waitSTM :: Async a -> STM a
waitSTM task = waitCatchSTM task >>= either throwSTM pure

-- | 'waitCatch' in a transaction.
waitCatchSTM :: Async a -> STM (Either SomeException a)
waitCatchSTM = outcomeOf

-- | 'poll' in a transaction.
pollSTM :: Async a -> STM (Maybe (Either SomeException a))
pollSTM task = fmap Just (waitCatchSTM task) `orElse` pure Nothing

-- | What 'cancel' throws.
data AsyncCancelled = AsyncCancelled
  deriving (Eq, Show)

instance Exception AsyncCancelled where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | Throws 'AsyncCancelled' to the action, and waits until it has ended.
cancel :: Async a -> IO ()
cancel task = cancelWith task AsyncCancelled

-- | 'cancel' that cannot be interrupted.
uninterruptibleCancel :: Async a -> IO ()
uninterruptibleCancel = uninterruptibleMask_ . cancel

-- | Throws an exception to the action, and waits until it has ended.
cancelWith :: Exception e => Async a -> e -> IO ()
cancelWith task e = throwTo (asyncThreadId task) e >> void (waitCatch task)
