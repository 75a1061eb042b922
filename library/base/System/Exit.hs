-- | Ending the program.
module System.Exit (ExitCode (..), exitWith, exitFailure, exitSuccess, die) where

import GHC.IO
import GHC.IO.Exception
import System.IO

-- | Throws the code, which ends the program if nothing in the main thread catches it.
exitWith :: ExitCode -> IO a
exitWith (ExitFailure 0) = ioError (IOError Nothing InvalidArgument "exitWith" "ExitFailure 0" Nothing Nothing)
exitWith code = throwIO code

-- | Ends with status 1.
exitFailure :: IO a
exitFailure = throwIO (ExitFailure 1)

-- | Ends with status 0.
exitSuccess :: IO a
exitSuccess = throwIO ExitSuccess

-- | Prints a message on standard error, and ends with status 1.
die :: String -> IO a
die message = hPutStrLn stderr message >> exitFailure
