{-# LANGUAGE NoImplicitPrelude #-}

-- | Throwing and catching exceptions.
module Control.Exception
  ( module Control.Exception.Base, Handler (..), catches, interruptible, allowInterrupt, CompactionFailed (..)
  ) where

import Control.Exception.Base hiding (FixIOException (..))
import Data.Maybe (maybe)
import GHC.Base
import GHC.IO (interruptible)

-- | A handler for one type of exception.
data Handler a = forall e. Exception e => Handler (e -> IO a)

instance Functor Handler where
  fmap f (Handler handler) = Handler (fmap f . handler)

-- | Runs the first handler that takes the action's exception.
catches :: IO a -> [Handler a] -> IO a
catches action handlers = action `catch` \e -> foldr (attempt e) (throwIO e) handlers
  where
    attempt e (Handler handler) others = maybe others handler (fromException e)

-- | Takes a pending asynchronous exception inside 'mask'.
allowInterrupt :: IO ()
allowInterrupt = interruptible (pure ())
