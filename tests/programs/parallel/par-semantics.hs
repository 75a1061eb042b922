-- What the Par monad promises: every task runs, and the result is the same on any schedule.
import Control.Exception (ErrorCall (..), evaluate, handle)
import Control.Monad (foldM, forM_, replicateM)
import Control.Monad.IO.Class (liftIO)
import Control.Monad.Par
import qualified Control.Monad.Par.Class as Class
import qualified Control.Monad.Par.IO as ParIO
import Data.IORef (atomicModifyIORef', newIORef, readIORef)

attempt :: Show a => Par a -> IO ()
attempt action = handle (\(ErrorCall message) -> putStrLn message) (evaluate (runPar action) >>= print)

fibonacci :: Int -> Par Int
fibonacci n
  | n < 2 = pure n
  | otherwise = do
      first <- spawn (fibonacci (n - 1))
      second <- fibonacci (n - 2)
      (+ second) <$> get first

-- Each task waits for the one before, and the first is released last.
chain :: Int -> Par Int
chain count = do
  start <- new
  end <- foldM (\before _ -> spawn ((+ 1) <$> get before)) start [1 .. count]
  put start 0
  get end

main :: IO ()
main = do
  attempt (fibonacci 12)
  attempt (chain 500)
  attempt (parMap (\n -> runPar (fibonacci n)) [5 .. 9])
  attempt (new >>= \shared -> replicateM 5 (spawn (get shared)) >>= \readers -> put shared 'x' >> mapM get readers)
  attempt (parMapReduceRangeThresh 3 (InclusiveRange 1 20) (pure . show) (\a b -> pure (a ++ b)) "")
  attempt (parMapReduceRange (InclusiveRange 1 100) pure (\a b -> pure (a + b)) 0)
  attempt (length <$> (spawn_ (pure [undefined, undefined :: Int]) >>= get))
  attempt (new >>= \never -> fork (get never) >> pure "a task may wait for ever")
  attempt (new >>= get :: Par ())
  count <- newIORef (0 :: Int)
  ParIO.runParIO (forM_ [1 .. 50] (\n -> Class.fork (liftIO (atomicModifyIORef' count (\total -> (total + n, ()))))))
  readIORef count >>= print
