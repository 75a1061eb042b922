{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | What runs around @main@: reporting its exception, flushing, and exit.
module GHC.TopHandler
  ( runMainIO, atExit, ignoringFailure, reportError, programName, argumentAt
  , setUncaughtExceptionHandler, getUncaughtExceptionHandler, runFinalizers
  , nonTermination, stackOverflow, heapOverflow, blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM, userInterrupt
  ) where

import GHC.Base
import GHC.Conc.Steps
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.IO.Handle.Output
import GHC.IO.Handle.Types
import GHC.IO.NativeString
import GHC.IO.StdHandles
import GHC.IORef
import GHC.Num
import GHC.Ptr
import GHC.Show

-- | Runs the program and ends the process.
runMainIO :: IO a -> IO ()
runMainIO program = do
  I# status <- (0 <$ program) `catch` handleUncaught
  primitive_ (setMaskingState# 2#)
  primitive_ killWeaksAtExit#
  runFinalizers
  asOneStep $ do
    flushStandardOutput
    readIORef exitActions >>= ignoringFailure
    ignoringFailure (hFlush stderr)
    IO (exit# status)

flushStandardOutput :: IO ()
flushStandardOutput = ignoringFailure (hFlush stdout)

-- | Runs an action whose failure has nobody to be reported to.
ignoringFailure :: IO () -> IO ()
ignoringFailure action = action `catch` \SomeException {} -> pure ()
{-# NOINLINE ignoringFailure #-}

-- | Runs those that are due.
runFinalizers :: IO ()
runFinalizers = IO $ \s -> case nextFinalizer# s of
  (# t, 0#, _ #) -> (# t, () #)
  (# t, _, finalizer #) -> unIO (ignoringFailure finalizer >> runFinalizers) t

exitActions :: IORef (IO ())
exitActions = unsafePerformIO (newIORef (pure ()))
{-# NOINLINE exitActions #-}

-- | Has an action run when the program ends, before those that were added earlier.
atExit :: IO () -> IO ()
atExit action = atomicModifyIORef exitActions (\earlier -> (ignoringFailure action >> earlier, ()))

-- | Reports an exception and gives the exit status. Showing it may throw another, which then takes its place.
handleUncaught :: SomeException -> IO Int
handleUncaught e = statusFor e `catch` handleUncaught
{-# NOINLINE handleUncaught #-}

statusFor :: SomeException -> IO Int
statusFor e
  | Just code <- fromException e = pure $! case code of
      ExitSuccess -> 0
      ExitFailure n
        | n >= -127 && n <= 255 -> n
        | otherwise -> 255
  | Just (IOError (Just Handle {handleDescriptor = 1}) ResourceVanished _ _ _ _) <- fromException e = pure 0
  | Just UserInterrupt <- fromException e = pure (-2)
  | otherwise = do
      reportError e
      primitive_ (uncaught# (dataToTag# (isDeadlock e)))
      pure $! case fromException e of
        Just StackOverflow -> 2
        Just HeapOverflow -> 251
        _ -> 1

isDeadlock :: SomeException -> Bool
isDeadlock e
  | Just BlockedIndefinitelyOnMVar <- fromException e = True
  | Just BlockedIndefinitelyOnSTM <- fromException e = True
  | otherwise = False

uncaughtHandler :: IORef (SomeException -> IO ())
uncaughtHandler = unsafePerformIO (newIORef printError)
{-# NOINLINE uncaughtHandler #-}

-- | Replaces what reports an exception that ends a thread.
setUncaughtExceptionHandler :: (SomeException -> IO ()) -> IO ()
setUncaughtExceptionHandler = writeIORef uncaughtHandler

-- | What reports an exception that ends a thread.
getUncaughtExceptionHandler :: IO (SomeException -> IO ())
getUncaughtExceptionHandler = readIORef uncaughtHandler

-- | Reports an exception that ends a thread.
reportError :: SomeException -> IO ()
reportError e = getUncaughtExceptionHandler >>= \handler -> handler e

-- | Prints an exception on standard error, after the program's name.
printError :: SomeException -> IO ()
printError e = do
  flushStandardOutput
  name <- programName
  hPutMessage stderr (showString name (':' : ' ' : show e)) `catch` \IOError {} -> pure ()
{-# NOINLINE printError #-}

-- | The name that the program was started by, without its folder.
programName :: IO String
programName = fmap (\path -> baseName path path) (argumentAt 0)
  where
    baseName name [] = name
    baseName name (c : rest) = if c == '/' then baseName rest rest else baseName name rest

-- | One word of the command line.
argumentAt :: Int -> IO String
argumentAt (I# i) = IO (\s -> case argument# i s of (# t, text #) -> (# t, Ptr text #)) >>= peekNativeString

-- | The exceptions that the runtime throws.
nonTermination, stackOverflow, heapOverflow, userInterrupt :: SomeException
nonTermination = toException NonTermination
stackOverflow = toException StackOverflow
heapOverflow = toException HeapOverflow
userInterrupt = toException UserInterrupt

-- | What the runtime throws to a thread that nobody can wake.
blockedIndefinitelyOnMVar, blockedIndefinitelyOnSTM :: SomeException
blockedIndefinitelyOnMVar = toException BlockedIndefinitelyOnMVar
blockedIndefinitelyOnSTM = toException BlockedIndefinitelyOnSTM
