-- Threads that fight over one IORef lose no update and never draw the same ticket.
-- skip: stress
import Control.Concurrent.Async
import Control.Monad
import Data.IORef
import qualified Data.IntSet as IntSet
import qualified Data.Map.Strict as Map

main :: IO ()
main = do
  counter <- newIORef (0 :: Int)
  drawn <- replicateConcurrently 8 (replicateM 20000 (atomicModifyIORef' counter (\n -> (n + 1, n))))
  readIORef counter >>= print
  print (IntSet.size (IntSet.fromList (concat drawn)))
  print (and [and (zipWith (<) mine (tail mine)) | mine <- drawn])

  -- A slower update leaves other threads waiting on its unfinished result.
  tally <- newIORef Map.empty
  forConcurrently_ [1 .. 6 :: Int] $ \worker -> forM_ [1 .. 10000] $ \k ->
    atomicModifyIORef' tally (\m -> (Map.insertWith (+) (k * worker `mod` 7) k m, ()))
  readIORef tally >>= print . Map.toList

  -- The lazy form is just as atomic, and does not look at the value it stores.
  pile <- newIORef []
  replicateConcurrently_ 4 (replicateM_ 5000 (atomicModifyIORef pile (\xs -> (undefined : xs, ()))))
  readIORef pile >>= print . length
