{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Running an action on another node, and waiting for it.
module GHC.Conc.Calls (runOn, operateOn, operateBlockingOn) where

import Control.Exception
import Control.Monad (void)
import Data.Maybe (fromMaybe)
import GHC.Base
import GHC.Conc (forkIO, myThreadId)
import GHC.Conc.Home
import GHC.IO (primitive_, unsafeUnmask)
import GHC.MVar

-- | The runtime gives the first when the node dies.
data Outcome a = Lost | Returned a | Threw SomeException

-- | To be called masked. Each exception that comes meanwhile is thrown at the action, and the last is given too.
call :: Int -> IO a -> IO (a, Maybe SomeException)
call (I# node) action = do
  primitive_ leaveNode#
  box@(MVar mvar) <- newEmptyMVar
  let serve = (Returned <$> action) `catch` (pure . Threw) >>= \outcome -> primitive_ (answerCall# outcome)
  I# number <- IO (\s -> case startCall# node serve mvar s of (# t, n #) -> (# t, I# n #))
  let await passed = try (takeMVar box) >>= either passOn (conclude passed)
      passOn e = primitive_ (cancelCall# node number e) >> await (Just e)
      conclude passed (Returned a) = pure (a, passed)
      conclude _ (Threw e) = throwIO e
      conclude passed Lost = throwIO (fromMaybe nodeLost passed)
  await Nothing
{-# NOINLINE call #-}

-- | Stands for a thread on another node, which gets its exceptions.
runOn :: Int -> IO a -> IO a
runOn node action = fst <$> mask_ (call node (unsafeUnmask action))

-- | For an operation that does not block, and so cannot be interrupted.
operateOn :: Int -> IO a -> IO a
operateOn node operation = fst <$> uninterruptibleMask_ (call node operation)

-- | For one that does. If it is done before an exception can stop it, the exception comes afterwards.
operateBlockingOn :: Int -> IO a -> IO a
operateBlockingOn node operation = do
  state <- getMaskingState
  mask_ $ do
    (result, late) <- call node operation
    caller <- myThreadId
    let raise e = if state == Unmasked then throwIO e else void (forkIO (throwTo caller e))
    result <$ mapM_ raise late
