-- | A limit on the time of an action.
module System.Timeout (Timeout, timeout) where

import Control.Concurrent
import Control.Exception
import Control.Monad

-- | What ends the action. It names its timer, so that limits can nest.
newtype Timeout = Timeout ThreadId
  deriving (Eq)

instance Show Timeout where
  show _ = "<<timeout>>"

instance Exception Timeout where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | Gives 'Nothing' if the action takes more than that many microseconds. A negative number is no limit.
timeout :: Int -> IO a -> IO (Maybe a)
timeout microseconds action
  | microseconds < 0 = Just <$> action
  | microseconds == 0 = pure Nothing
  | otherwise = mask $ \restore -> do
      caller <- myThreadId
      timer <- forkIOWithUnmask $ \unmask -> unmask (threadDelay microseconds >> myThreadId >>= throwTo caller . Timeout)
      let stop = uninterruptibleMask_ (killThread timer)
      handleJust (guard . (== Timeout timer)) (\_ -> pure Nothing) (Just <$> restore action `onException` stop <* stop)
