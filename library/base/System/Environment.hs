{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The command line and the environment.
module System.Environment
  ( getArgs, getProgName, getExecutablePath, getEnv, lookupEnv, setEnv, unsetEnv, withArgs, withProgName
  , getEnvironment
  ) where

import Control.Monad (void)
import GHC.Base
import GHC.Bytes
import GHC.IO
import GHC.IO.Exception
import GHC.IO.NativeString
import GHC.IORef
import GHC.Ptr
import GHC.TopHandler
import System.IO.Error

arguments :: IORef [String]
arguments = unsafePerformIO $ do
  count <- IO (\s -> case argumentCount# s of (# t, n #) -> (# t, I# n #))
  let from i = if i >= count then pure [] else liftA2 (:) (argumentAt i) (from (i + 1))
  from 1 >>= newIORef
{-# NOINLINE arguments #-}

name :: IORef String
name = unsafePerformIO (programName >>= newIORef)
{-# NOINLINE name #-}

-- | The program's arguments.
getArgs :: IO [String]
getArgs = readIORef arguments

-- | The program's name, without its folder.
getProgName :: IO String
getProgName = readIORef name

-- | Runs an action with other arguments.
withArgs :: [String] -> IO a -> IO a
withArgs = replacing arguments

-- | Runs an action under another name.
withProgName :: String -> IO a -> IO a
withProgName = replacing name . reverse . takeWhile (/= '/') . reverse

replacing :: IORef a -> a -> IO b -> IO b
replacing ref new = bracket (atomicSwapIORef ref new) (writeIORef ref) . const

-- | The file that the process runs.
getExecutablePath :: IO FilePath
getExecutablePath = do
  buffer <- newPinnedBytes longestPath
  withNativeString "/proc/self/exe" $ \link -> withPinned buffer $ \target ->
    checked (readLink link target longestPath) >> peekNativeString target
  where
    longestPath = 4096

-- | The value of a variable, which must be set.
getEnv :: String -> IO String
getEnv variable = lookupEnv variable >>= maybe missing pure
  where
    missing = ioError (IOError Nothing NoSuchThing "getEnv" "no environment variable" Nothing (Just variable))

-- | The value of a variable, if it is set.
lookupEnv :: String -> IO (Maybe String)
lookupEnv variable = do
  value <- withNativeString variable getVariable
  if value == nullPtr then pure Nothing else Just <$> peekNativeString value

-- | Sets a variable, or removes it if the value is empty.
setEnv :: String -> String -> IO ()
setEnv variable value
  | null variable || '=' `elem` variable = ioError (mkIOError InvalidArgument "setEnv" Nothing Nothing)
  | null value = unsetEnv variable
  | otherwise = withNativeString value (changeVariable "setEnv" variable)

-- | Removes a variable.
unsetEnv :: String -> IO ()
unsetEnv variable = changeVariable "unsetEnv" variable nullPtr

changeVariable :: String -> String -> Ptr () -> IO ()
changeVariable operation variable value =
  modifyIOError (`ioeSetLocation` operation) $
    withNativeString variable (\key -> void (checked (setVariable key value)))

-- | Every variable with its value.
getEnvironment :: IO [(String, String)]
getEnvironment = from 0
  where
    from i = do
      entry <- environmentEntry i
      if entry == nullPtr then pure [] else liftA2 ((:) . split) (peekNativeString entry) (from (i + 1))
    split = fmap (drop 1) . break (== '=')

foreign import ccall unsafe "getenv" getVariable :: Ptr () -> IO (Ptr ())
foreign import ccall unsafe "idler_set_variable" setVariable :: Ptr () -> Ptr () -> IO Int
foreign import ccall unsafe "idler_environment_entry" environmentEntry :: Int -> IO (Ptr ())
foreign import ccall unsafe "idler_read_link" readLink :: Ptr () -> Ptr () -> Int -> IO Int
