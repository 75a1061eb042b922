-- An error in any task is raised by runPar. (Under GHC it ends a worker thread, and runPar never returns.)
import Control.Exception (ErrorCall (..), evaluate, handle)
import Control.Monad (forM_, when)
import Control.Monad.Par

attempt :: Par () -> IO ()
attempt action = handle (\(ErrorCall message) -> putStrLn message) (evaluate (runPar action) >>= print)

main :: IO ()
main = do
  attempt (new >>= \twice -> fork (put twice 'a') >> put twice 'b')
  attempt (new >>= \result -> put result [errorWithoutStackTrace "put evaluates in full" :: Int])
  attempt (forM_ [1 .. 200 :: Int] (\n -> fork (when (n == 3) (errorWithoutStackTrace "nobody waits for this task"))))
  attempt (fork (pure ()))
