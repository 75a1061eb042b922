-- args: 100000
-- skip: stress
-- max-rss-mb: 800
-- A hundred thousand threads are all alive and blocked across a collection, then all finish.
import Control.Concurrent
import Control.Monad
import Data.IORef
import System.Environment (getArgs)
import System.Mem (performGC)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  arrived <- newIORef (0 :: Int)
  everyone <- newEmptyMVar
  gate <- newEmptyMVar
  results <- forM [1 .. n] $ \k -> do
    result <- newEmptyMVar
    _ <- forkIO $ do
      count <- atomicModifyIORef' arrived (\c -> (c + 1, c + 1))
      when (count == n) (putMVar everyone ())
      factor <- readMVar gate
      putMVar result $! k * factor `mod` 1009
    pure result
  takeMVar everyone
  performGC
  readIORef arrived >>= \count -> putStrLn (show count ++ " threads are waiting")
  putMVar gate 17
  foldM (\acc result -> (acc +) <$!> takeMVar result) 0 results >>= print
