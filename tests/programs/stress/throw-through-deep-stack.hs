-- args: 50000
-- An exception unwinds a deep stack, and each shared thunk on the way throws it again when forced.
import Control.Exception
import Control.Monad (forM_)
import Data.IORef
import System.Environment (getArgs)

newtype Bottom = Bottom Int deriving Show
instance Exception Bottom

descend :: Int -> (Int -> Int) -> Int
descend 0 atBottom = atBottom 0
descend n atBottom = (descend (n - 1) atBottom * 3 + n) `rem` 1000003
{-# NOINLINE descend #-}

attempt :: String -> Int -> IO ()
attempt label value = do
  outcome <- try (evaluate value)
  putStrLn (label ++ ": " ++ show (outcome :: Either Bottom Int))

-- Every level has a clean-up and a handler for some other exception.
guarded :: IORef Int -> Int -> Int -> IO ()
guarded _ 0 value = print value
guarded cleanups n value =
  handle (\e -> print (e :: ArithException)) (guarded cleanups (n - 1) value) `finally` modifyIORef' cleanups (+ 1)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let inner = descend n (\k -> throw (Bottom (n + k)))
      outer = descend n (+ inner)
  forM_ [("outer", outer), ("inner", inner), ("outer again", outer), ("sound", descend n succ)] (uncurry attempt)
  cleanups <- newIORef 0
  guarded cleanups (n `div` 10) outer `catch` \(Bottom k) -> putStrLn ("through the handlers: " ++ show k)
  readIORef cleanups >>= print
