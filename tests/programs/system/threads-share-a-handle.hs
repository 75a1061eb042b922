-- skip: stg tim
-- Lines that threads write to one handle arrive whole, and channels and semaphores lose nothing.
import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Data.List
import System.IO

main :: IO ()
main = do
  finished <- newChan
  gate <- newQSemN 3
  total <- newIORef (0 :: Int)
  withFile "data" WriteMode $ \h -> do
    forM_ "abcd" $ \letter -> flip forkFinally (const (writeChan finished letter)) $ replicateM_ 20 $
      bracket_ (waitQSemN gate 2) (signalQSemN gate 2) (atomicModifyIORef' total (\n -> (n + 1, ())))
        >> hPutStrLn h (replicate 9 letter) >> yield
    replicateM 4 (readChan finished) >>= putStrLn . sort
  readFile "data" >>= print . map (\same -> (head same, length same)) . group . sort . lines
  readIORef total >>= print
