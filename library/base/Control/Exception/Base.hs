{-# LANGUAGE NoImplicitPrelude #-}

-- | Throwing and catching exceptions.
module Control.Exception.Base
  ( SomeException (..), Exception (..), IOException, ArithException (..), ArrayException (..), AssertionFailed (..)
  , SomeAsyncException (..), AsyncException (..), asyncExceptionToException, asyncExceptionFromException
  , NonTermination (..), NestedAtomically (..), BlockedIndefinitelyOnMVar (..), BlockedIndefinitelyOnSTM (..)
  , FixIOException (..), AllocationLimitExceeded (..), Deadlock (..), NoMethodError (..), PatternMatchFail (..)
  , RecConError (..), RecSelError (..), RecUpdError (..), ErrorCall (..), TypeError (..)
  , throwIO, throw, throwTo, ioError, catch, catchJust, handle, handleJust, try, tryJust, onException, evaluate, mapException
  , mask, mask_, uninterruptibleMask, uninterruptibleMask_, MaskingState (..), getMaskingState
  , assert, bracket, bracket_, bracketOnError, finally, CompactionFailed (..)
  ) where

import Data.Either
import GHC.Base
import GHC.Conc.Thread (throwTo)
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.Show

-- | A transaction was started inside another.
data NestedAtomically = NestedAtomically

instance Show NestedAtomically where
  show _ = "Control.Concurrent.STM.atomically was nested"

instance Exception NestedAtomically

-- | A type error that was put off until run time.
newtype TypeError = TypeError String

instance Show TypeError where
  show (TypeError message) = message

instance Exception TypeError

-- | Catches the exceptions that a function selects.
catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust select action handler = action `catch` \e -> case select e of
  Just selected -> handler selected
  Nothing -> throwIO e

-- | 'catch' with the handler first.
handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle = flip catch

-- | 'catchJust' with the handler first.
handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust select = flip (catchJust select)

-- | An action's result, or the exception that it throws.
try :: Exception e => IO a -> IO (Either e a)
try action = fmap Right action `catch` (pure . Left)

-- | 'try' for the exceptions that a function selects.
tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust select action = catchJust select (fmap Right action) (pure . Left)

-- | Changes the exception that a value throws.
mapException :: (Exception e1, Exception e2) => (e1 -> e2) -> a -> a
mapException change x = unsafePerformIO (evaluate x `catch` (throwIO . change))

-- | 'bracket' without a resource.
bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ before after action = bracket before (const after) (const action)

-- | 'bracket' that releases the resource only if its use throws.
bracketOnError :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracketOnError acquire release use = mask $ \restore -> do
  resource <- acquire
  restore (use resource) `onException` release resource

-- | Part of GHC's interface. Nothing here throws it.
newtype CompactionFailed = CompactionFailed String

instance Show CompactionFailed where
  showsPrec _ (CompactionFailed reason) = showString "compaction failed: " . showString reason

instance Exception CompactionFailed
