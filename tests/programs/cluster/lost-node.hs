-- flags: --nodes 4 --topology ring
-- What lived only on a dead node is lost. Pure work is done again, and messages go the other way round.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Distributed
import Control.Exception
import Control.Parallel.Strategies
import Data.IORef
import Foreign.C.Types

foreign import ccall unsafe "raise" raiseSignal :: CInt -> IO CInt

main = do
  [_, one, two, _] <- nodes
  let on node action = spawnOn node action >>= wait
      outcome action = try action >>= putStrLn . either (\NodeLost -> "lost") show
      lent = sum [1 .. length (show one) * 100]
  variable <- on one (newIORef (Just lent))
  box <- on one newEmptyMVar
  waiter <- spawnOn two (takeMVar box :: IO ())
  outcome (on one (raiseSignal 9))
  outcome (wait waiter)
  outcome (readIORef variable)
  outcome (on one here)
  outcome (evaluate lent)
  outcome (on two ((== two) <$> here))
  print (sum (parMap rdeepseq (\n -> sum [1 .. n]) [1 .. 1000 :: Int]))
