-- Runs the threads that its arguments spell, one letter for each operation, and prints what each has seen.
-- The first is the main thread. The suite gives it random programs.
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Data.Array.IO
import Data.IORef
import System.Environment
import System.IO.Unsafe
import System.Timeout

data Shared = Shared (MVar Int) (MVar Int) (IORef Int) (IORef Int) (TVar Int) (TVar Int) (IOUArray Int Int) Int

operate :: Shared -> [ThreadId] -> Int -> Char -> IO Int
operate (Shared full empty first second x y array lazy) others me letter = case letter of
  't' -> takeMVar full
  'T' -> takeMVar empty
  'p' -> 0 <$ putMVar full me
  'P' -> 0 <$ putMVar empty me
  'r' -> readMVar full
  'R' -> readMVar empty
  'a' -> maybe (-1) id <$> tryTakeMVar full
  'A' -> fromEnum <$> tryPutMVar empty me
  'b' -> maybe (-1) id <$> tryReadMVar empty
  'm' -> modifyMVar full (\n -> pure (n * 3 + me, n))
  'l' -> readIORef first
  'L' -> readIORef second
  's' -> 0 <$ writeIORef first me
  'S' -> 0 <$ writeIORef second me
  'i' -> atomicModifyIORef' first (\n -> (n + 1, n))
  'e' -> readArray array 0
  'E' -> 0 <$ writeArray array (me `mod` 2) me
  'x' -> atomically (stateTVar x (\n -> (n, n + 1)))
  'y' -> atomically (stateTVar y (\n -> (n, 1 - n)))
  'z' -> atomically (readTVar x >>= \n -> if n == 0 then pure 0 else readTVar y)
  'c' -> atomically (readTVar x >>= check . (== 0) >> readTVar y >>= check . (== 0) >> 0 <$ writeTVar y 1)
  'w' -> atomically (readTVar y >>= check . (== 1) >> readTVar x)
  'o' -> atomically ((readTVar x >>= check . odd >> pure 1) `orElse` (readTVar y >>= check . odd >> pure 2))
  'k' -> 0 <$ mapM_ killThread (take 1 others)
  'n' -> mask_ (takeMVar empty <* putMVar full me)
  'd' -> maybe (-1) id <$> timeout 10 (takeMVar empty)
  'u' -> evaluate lazy
  _ -> 0 <$ putStrLn (show me)

main :: IO ()
main = do
  own : scripts <- getArgs
  first <- newIORef 0
  shared <- Shared <$> newMVar 0 <*> newEmptyMVar <*> pure first <*> newIORef 0 <*> newTVarIO 0 <*> newTVarIO 0
    <*> newArray (0, 1) 0 <*> unsafeInterleaveIO (atomicModifyIORef' first (\n -> (n + 10, n)))
  let start (ids, boxes) (me, script) = do
        box <- newEmptyMVar
        thread <- forkFinally (mapM (operate shared ids me) script) (putMVar box . either (const []) id)
        pure (thread : ids, box : boxes)
  (ids, boxes) <- foldM start ([], []) (zip [2 ..] scripts)
  seen <- mapM (operate shared ids 1) own
  mapM takeMVar boxes >>= print . (seen :)
