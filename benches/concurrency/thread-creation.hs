-- args: 2000 1000
-- Forks short threads in batches, and waits for each batch.
import Control.Concurrent
import Control.Monad
import System.Environment

batch :: Int -> IO Int
batch size = do
  boxes <- forM [1 .. size] $ \n -> do
    box <- newEmptyMVar
    _ <- forkIO (putMVar box $! n * n)
    pure box
  foldM (\total box -> (total +) <$!> takeMVar box) 0 boxes

main :: IO ()
main = do
  [batches, size] <- map read <$> getArgs
  foldM (\total _ -> (total +) <$!> batch size) 0 [1 .. batches] >>= print
