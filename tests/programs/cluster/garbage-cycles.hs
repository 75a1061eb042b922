-- flags: --nodes 4 --max-heap 128M
-- max-rss-mb: 400
-- skip: stress unoptimised
-- Each round drops a cycle that spans two nodes and holds 4 MB: 800 MB in all.
import Control.Concurrent
import Control.Concurrent.Async
import Control.Distributed
import Control.Exception
import Control.Monad
import Data.Array.Unboxed

data Link = Link (UArray Int Int) (MVar Link)

ballast :: Int -> IO (UArray Int Int)
ballast seed = evaluate (listArray (0, 262143) [seed ..])

main :: IO ()
main = do
  others <- tail <$> nodes
  sizes <- forM (zip [1 .. 200] (cycle others)) $ \(seed, node) -> do
    near <- newEmptyMVar
    far <- wait =<< spawnOn node (ballast seed >>= \load -> newMVar (Link load near))
    load <- ballast (seed + 1)
    putMVar near (Link load far)
    wait =<< spawnOn node (readMVar far >>= \(Link remote _) -> evaluate (remote ! 9))
  print (sum sizes)
