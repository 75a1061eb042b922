-- flags: --nodes 4
-- skip: stress
-- A channel works from any node, in order, and can itself be sent in a message.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Distributed
import Control.Monad

main :: IO ()
main = do
  everyone <- nodes
  inboxes <- forM everyone $ \node -> spawnOn node newChan >>= wait
  stages <- forM (zip3 (tail everyone) (tail inboxes) (drop 2 inboxes ++ take 1 inboxes)) $
    \(node, inbox, next) -> spawnOn node $ replicateM_ 500 $ do
      (value, reply) <- readChan inbox
      writeChan next (value * 3 + 1 :: Int, reply)
  replies <- forM [1 .. 500] $ \value -> do
    reply <- newEmptyMVar
    writeChan (inboxes !! 1) (value, reply)
    pure reply
  replicateM_ 500 (readChan (head inboxes) >>= \(value, reply) -> putMVar reply value)
  mapM_ wait stages
  results <- mapM takeMVar replies
  print (take 4 results, sum results, and (zipWith (<) results (tail results)))
