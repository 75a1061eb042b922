-- | The environment, in which a variable may be set to the empty string.
module System.Environment.Blank (module System.Environment, getEnv, getEnvDefault, setEnv) where

import Data.Maybe (fromMaybe)
import Foreign.C
import System.Environment hiding (getEnv, lookupEnv, setEnv)
import qualified System.Environment as Environment

-- | The value of a variable, if it is set.
getEnv :: String -> IO (Maybe String)
getEnv = Environment.lookupEnv

-- | The value of a variable, or else the second argument.
getEnvDefault :: String -> String -> IO String
getEnvDefault variable other = fromMaybe other <$> getEnv variable

-- | Sets a variable. One that is set already changes only if the last argument is true.
setEnv :: String -> String -> Bool -> IO ()
setEnv variable value replace = withCString variable $ \key -> withCString value $ \text ->
  throwErrnoIfMinus1_ "setenv" (setVariable key text (if replace then 1 else 0))

foreign import ccall unsafe "setenv" setVariable :: CString -> CString -> CInt -> IO CInt
