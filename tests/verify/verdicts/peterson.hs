-- verdict: ok
-- Peterson's lock holds under sequential consistency.
import Control.Concurrent
import Control.Monad
import Data.Array.IO
import Data.IORef

main = do
  wants <- newArray (0, 1) False :: IO (IOArray Int Bool)
  turn <- newIORef 0
  count <- newIORef (0 :: Int)
  done <- newEmptyMVar
  forM_ [0, 1] $ \me -> forkIO $ do
    writeArray wants me True
    writeIORef turn (1 - me)
    let wait = do
          other <- readArray wants (1 - me)
          whose <- readIORef turn
          when (other && whose /= me) wait
    wait
    readIORef count >>= writeIORef count . (+ 1)
    writeArray wants me False
    putMVar done ()
  replicateM_ 2 (takeMVar done)
  readIORef count >>= print
