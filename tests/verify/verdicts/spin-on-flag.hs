-- verdict: ok
-- Each wait is a loop that reads until another thread has written.
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import Data.IORef

spin test pause = test >>= \done -> unless done (pause >> spin test pause)

main = do
  flag <- newIORef False
  value <- newIORef 0
  box <- newEmptyMVar
  var <- newTVarIO False
  forkIO (writeIORef value 42 >> writeIORef flag True >> putMVar box () >> atomically (writeTVar var True))
  spin (readIORef flag) (pure ())
  readIORef value >>= print
  spin (not <$> isEmptyMVar box) yield
  spin (readTVarIO var) (threadDelay 1000)
