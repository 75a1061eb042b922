{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | What runs around @main@: reporting its exception, flushing, and exit.
module GHC.TopHandler
  ( runMainIO, atExit, ignoringFailure, reportError, programName, argumentAt
  , nonTermination, stackOverflow, heapOverflow, blockedIndefinitelyOnMVar
  ) where

import GHC.Base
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
        | n >= 0 && n <= 255 -> n
        | n < 0 && n >= -127 -> 128 - n
        | otherwise -> 255
  | Just (IOError (Just Handle {handleDescriptor = 1}) ResourceVanished _ _ _ _) <- fromException e = pure 0
  | otherwise = do
      reportError e
      pure $! case fromException e of
        Just StackOverflow -> 2
        Just HeapOverflow -> 251
        Just UserInterrupt -> 130
        _ -> 1

-- | Prints an exception on standard error, after the program's name.
reportError :: SomeException -> IO ()
reportError e = do
  flushStandardOutput
  name <- programName
  hPutMessage stderr (showString name (':' : ' ' : show e)) `catch` \IOError {} -> pure ()
{-# NOINLINE reportError #-}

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
nonTermination, stackOverflow, heapOverflow, blockedIndefinitelyOnMVar :: SomeException
nonTermination = toException NonTermination
stackOverflow = toException StackOverflow
heapOverflow = toException HeapOverflow
blockedIndefinitelyOnMVar = toException BlockedIndefinitelyOnMVar
