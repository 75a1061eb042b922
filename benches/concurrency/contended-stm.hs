-- args: 8 500000
-- Tellers move money between a few accounts, and all of them count their transfers in one variable.
import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import System.Environment

transfer :: TVar Int -> TVar Int -> TVar Int -> Int -> STM ()
transfer count from to amount = do
  modifyTVar' from (subtract amount)
  modifyTVar' to (+ amount)
  modifyTVar' count (+ 1)

main :: IO ()
main = do
  [tellers, transfers] <- map read <$> getArgs
  accounts <- replicateM 4 (newTVarIO 1000)
  count <- newTVarIO 0
  finished <- newTVarIO 0
  let account n = accounts !! (n `mod` 4)
  forM_ [1 .. tellers] $ \teller -> forkIO $ do
    forM_ [1 .. transfers] $ \n -> atomically (transfer count (account (teller + n)) (account (teller * n)) teller)
    atomically (modifyTVar' finished (+ 1))
  atomically (readTVar finished >>= check . (== tellers))
  mapM readTVarIO (count : accounts) >>= print
