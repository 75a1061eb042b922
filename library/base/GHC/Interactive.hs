{-# LANGUAGE MagicHash #-}

-- | What the REPL wraps around its input.
module GHC.Interactive (Action, Done (..), perform, nothing, display, withCodedArguments, statement, prepare) where

import Control.Exception
import Control.Monad (unless, void)
import GHC.Base (IO (..), Int (..), exit#)
import GHC.TopHandler (ignoringFailure)
import System.Environment (withArgs)
import System.Exit
import System.IO
import System.IO.Unsafe (unsafePerformIO)

{- HLINT ignore "Use newtype instead of data" -}

-- | The result of an action, which need not be evaluated to know that the action has run.
data Done a = Done a

-- | Runs the action once, when the box is needed.
perform :: IO a -> Done a
perform action = unsafePerformIO (Done <$> action)
{-# NOINLINE perform #-}

-- | The type of a wrapped input, whatever is in scope at the prompt.
type Action = IO ()

-- | Does nothing.
nothing :: IO ()
nothing = pure ()

-- | 'print', whatever is in scope at the prompt.
display :: Show a => a -> IO ()
display = print

-- | Runs @main@ with arguments that are given as code points.
withCodedArguments :: [[Int]] -> IO a -> IO ()
withCodedArguments codes = void . withArgs (map (map toEnum) codes)

-- | Runs one input, and hands control back with a status: 0 unless it raised an exception.
statement :: IO () -> IO ()
statement action = mask $ \restore -> do
  I# status <- (0 <$ restore action) `catch` report restore
  ignoringFailure (hFlush stdout)
  IO (exit# status)
{-# NOINLINE statement #-}

-- | Showing an exception may throw another, or never end.
report :: (IO Int -> IO Int) -> SomeException -> IO Int
report restore e = restore (status <$ (ignoringFailure (hFlush stdout) >> hPutStrLn stderr message)) `catch` again
  where
    again other
      | Just (_ :: IOException) <- fromException other = pure status
      | otherwise = report restore other
    message
      | Just UserInterrupt <- fromException e = "Interrupted."
      | otherwise = "*** Exception: " ++ show e
    status
      | Just (ExitFailure code) <- fromException e = code
      | Just ExitSuccess <- fromException e = 0
      | otherwise = 1

-- | A prompt that the program writes must show at once, and it must not read the input that is the REPL's.
prepare :: IO ()
prepare = do
  hSetBuffering stdout NoBuffering
  isTerminal <- hIsTerminalDevice stdin
  unless isTerminal (hSetBuffering stdin (BlockBuffering (Just 1)))
