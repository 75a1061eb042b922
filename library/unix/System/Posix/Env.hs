-- | The environment as C has it, in which a variable may be empty.
module System.Posix.Env (getEnv, getEnvDefault, getEnvironment, setEnv, putEnv, unsetEnv) where

import Data.Maybe (fromMaybe)
import Foreign.C
import System.Environment (getEnvironment, lookupEnv, unsetEnv)

getEnv :: String -> IO (Maybe String)
getEnv = lookupEnv

-- | Takes the name, then the value to give if it is not set.
getEnvDefault :: String -> String -> IO String
getEnvDefault name fallback = fromMaybe fallback <$> lookupEnv name

-- | Takes the name, the value, and whether to replace a value that is there.
setEnv :: String -> String -> Bool -> IO ()
setEnv name value replaces =
  withCString name $ \key -> withCString value (\text -> throwErrnoIfMinus1_ "setenv" (setVariable key text replaces))

-- | Takes @name=value@.
putEnv :: String -> IO ()
putEnv assignment = case break (== '=') assignment of (name, value) -> setEnv name (drop 1 value) True

foreign import ccall unsafe "setenv" setVariable :: CString -> CString -> Bool -> IO CInt
