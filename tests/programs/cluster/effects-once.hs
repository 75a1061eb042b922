-- flags: --nodes 3
-- A thunk's effect happens once, whichever node needs it, and a task that meets one is handed back.
import Control.Concurrent.Async
import Control.Distributed
import Control.Exception
import Control.Parallel.Strategies
import Data.IORef
import Data.List (foldl', sort)
import System.IO.Unsafe

work :: Int -> Int
work n = foldl' (\total k -> (total * 31 + k) `mod` 1000003) n [1 .. 30000]

main = do
  everyone <- nodes
  seen <- newIORef []
  let noted n = unsafePerformIO (atomicModifyIORef' seen (\ns -> (n : ns, n)))
      shared = noted (length everyone)
      input = unsafeInterleaveIO (atomicModifyIORef' seen (\ns -> (4 : ns, 4)))
  lazy <- input
  mapM (\node -> spawnOn node (evaluate (shared + lazy))) everyone >>= mapM wait >>= print
  let task n = if work n >= 0 then noted n else 0
  print (sum (parMap rdeepseq task [5 .. 100]))
  readIORef seen >>= print . (== [3 .. 100]) . sort
