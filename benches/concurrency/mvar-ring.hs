-- args: 500 10000000
-- Passes a count round a ring of threads until it reaches zero.
import Control.Concurrent
import Control.Monad
import System.Environment

relay :: MVar Int -> Int -> MVar Int -> MVar Int -> IO ()
relay done name from to = forever $ do
  count <- takeMVar from
  if count == 0 then putMVar done name else putMVar to $! count - 1

main :: IO ()
main = do
  [size, passes] <- map read <$> getArgs
  done <- newEmptyMVar
  first <- newMVar passes
  others <- replicateM (size - 1) newEmptyMVar
  forM_ (zip3 [1 ..] (first : others) (others ++ [first])) $ \(name, from, to) -> forkIO (relay done name from to)
  takeMVar done >>= print
