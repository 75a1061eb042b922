-- | Actions that run in threads of their own, whose results can be awaited and which can be cancelled.
module Control.Concurrent.Async
  ( Async, asyncThreadId, compareAsyncs, async, asyncBound, asyncOn, asyncWithUnmask, asyncOnWithUnmask
  , withAsync, withAsyncBound, withAsyncOn, withAsyncWithUnmask, withAsyncOnWithUnmask
  , wait, poll, waitCatch, waitSTM, pollSTM, waitCatchSTM, cancel, uninterruptibleCancel, cancelWith, AsyncCancelled (..)
  , module Control.Concurrent.Async.Waiting, module Control.Concurrent.Async.Together
  ) where

import Control.Concurrent.Async.Task
import Control.Concurrent.Async.Together
import Control.Concurrent.Async.Waiting
