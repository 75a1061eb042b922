-- args: 1000000
-- Keeps that many threads blocked at once, and then lets them all finish.
import Control.Concurrent
import Control.Monad
import System.Environment

main :: IO ()
main = do
  [count] <- map read <$> getArgs
  gate <- newEmptyMVar
  arrived <- newEmptyMVar
  replicateM_ count (forkIO (putMVar arrived () >> readMVar gate >> putMVar arrived ()))
  replicateM_ count (takeMVar arrived)
  putMVar gate ()
  replicateM_ count (takeMVar arrived)
  print (count :: Int)
