-- The cost of a put and of a get, at random keys, when a store has 100,000 keys and when it has a million.
-- With an argument, the store is a new file of that name.
import Control.Concurrent.Async
import Control.Exception (evaluate)
import Control.Gear.Store
import Control.Monad
import System.CPUTime (getCPUTime)
import System.Environment
import Text.Printf

-- | Distinct for distinct numbers, and in no order.
keyOf :: Int -> String
keyOf i = "key " ++ show (i * 2654435761 `mod` 4294967296)

-- | Microseconds of processor time for each number, which leaves out the wait for the disk.
timed :: [Int] -> (Int -> IO a) -> IO Double
timed numbers action = do
  start <- getCPUTime
  mapM_ action numbers
  end <- getCPUTime
  pure (fromInteger (end - start) / 1e6 / fromIntegral (length numbers))

main :: IO ()
main = do
  paths <- getArgs
  store <- foldr (const . openStore) newStore paths
  let add i = put store (keyOf i) i
      -- On disk, puts that come together share a commit. Those that are timed come one by one.
      (samples, writers) = if null paths then (90000, 1) else (2000, 2000)
  forM_ [100000, 1000000] $ \size -> do
    reached <- version <$> snapshot store
    forConcurrently_ [1 .. writers]
      (\writer -> mapM_ add [reached + writer, reached + writer + writers .. size - samples])
    putting <- timed [size - samples + 1 .. size] add
    now <- snapshot store
    getting <- timed [1 .. 100000] $ \i ->
      let wanted = 1 + i * 7919 `mod` size in evaluate (get now (keyOf wanted)) >>= guard . (== Just wanted)
    printf "%7d keys: put %.2f us, get %.2f us\n" size putting getting
