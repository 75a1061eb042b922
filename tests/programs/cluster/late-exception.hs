-- flags: --nodes 2
-- An exception reaches an action on another node even while its value is still being computed.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Distributed
import Control.Exception
import Control.Monad
import System.IO.Unsafe

main = do
  far <- last <$> nodes
  [started, entered, gate] <- replicateM 3 newEmptyMVar
  late <- unsafeInterleaveIO (putMVar entered () >> takeMVar gate >> pure (toException (ErrorCall "late")))
  _ <- forkIO (void (evaluate late))
  sleeper <- spawnOn far (putMVar started () >> forever (threadDelay 1000000) :: IO ())
  takeMVar entered >> takeMVar started
  throwTo (asyncThreadId sleeper) late
  threadDelay 20000
  putMVar gate ()
  waitCatch sleeper >>= print
