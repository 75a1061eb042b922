-- flags: --nodes 3
-- What works from any node, and what works only at home.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Concurrent.STM
import Control.Distributed
import Control.Exception
import Control.Monad
import Data.Array.IO
import qualified Data.ByteString.Char8 as B
import Data.IORef
import Foreign (new, peek)
import System.IO
import System.IO.Unsafe
import System.Mem
import System.Timeout

global :: IORef Int
global = unsafePerformIO (newIORef 0)
{-# NOINLINE global #-}

main = do
  everyone@[home, one, two] <- nodes
  let on node action = spawnOn node action >>= wait
  counter <- on one (newIORef (0 :: Int))
  let count ref = atomicModifyIORef' ref (\n -> (n + 1, ()))
  mapM (\node -> spawnOn node (replicateM_ 20 (count counter >> count global))) everyone >>= mapM_ wait
  mapM readIORef [counter, global] >>= print

  putStr "a" >> on one (putStr "b" >> B.putStr (B.pack "c") >> on two (putStrLn "d")) >> putStrLn "e"

  box <- on two newEmptyMVar
  on one (pure box) >>= print . (== box)
  timeout 20000 (takeMVar box) >>= print
  on one (tryPutMVar box 'x') >>= print
  (,) <$> tryReadMVar box <*> takeMVar box >>= print

  started <- newEmptyMVar
  sleeper <- spawnOn one ((myThreadId >>= putMVar started >> forever (threadDelay 1000000)) `finally` putStrLn "finally")
  takeMVar started >> cancel sleeper
  on two (waitCatch sleeper) >>= putStrLn . either show (const "ended")
  victim <- spawnOn one (myThreadId >>= putMVar started >> forever (threadDelay 1000000))
  takeMVar started >>= on two . killThread
  waitCatch victim >>= putStrLn . either show (const "ended")

  variable <- newTVarIO 1
  array <- newArray (0, 0) 2 :: IO (IOUArray Int Int)
  memory <- new (3 :: Int)
  file <- openFile "file" WriteMode
  forM_ [readTVarIO variable, readArray array 0, peek memory, 4 <$ hPutStr file "x"] $ \action -> do
    away <- on one (try action)
    back <- on one (on home action)
    print (either (\NotOnThisNode -> Nothing) Just away, back)

  -- A node's transactions work though its collector has run between them.
  own <- on two (newTVarIO (0 :: Int))
  replicateM 3 (on two (atomically (stateTVar own (\n -> (n, n + 1)))) <* on two performGC) >>= print
