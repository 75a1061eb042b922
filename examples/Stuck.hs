-- | Two threads that wait for each other, and the report that idler gives of them.
module Main (main) where

import Control.Concurrent
import Control.Concurrent.STM
import GHC.Conc (labelThread)

main :: IO ()
main = do
  box <- newEmptyMVar
  ready <- newTVarIO False
  filler <- forkIO (atomically (readTVar ready >>= check) >> putMVar box ())
  labelThread filler "filler"
  takeMVar box
  atomically (writeTVar ready True)
