{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Pure work that may be done by any worker of any node.
module GHC.Conc.Anywhere (evaluateAnywhere, evaluatedOn, workersAnywhere) where

import Control.Exception (bracket, evaluate)
import Control.Monad (unless)
import GHC.Base (isTrue#, peek#, (/=#))
import GHC.Conc (numCapabilities, par, threadDelay)
import GHC.Conc.Home
import GHC.IORef

-- | Evaluates a thunk to weak head normal form. Only the calling thread waits.
evaluateAnywhere :: a -> IO a
evaluateAnywhere thunk
  | nodes == 1 = evaluate thunk
  | otherwise = bracket takeWorker releaseWorker $ \taken -> do
      unless taken (thunk `par` leaveToOthers 100)
      evaluate thunk
  where
    takeWorker = atomicModifyIORef' freeWorkers (\free -> if free > 0 then (free - 1, True) else (free, False))
    releaseWorker taken = atomicModifyIORef' freeWorkers (\free -> (free + fromEnum taken, ()))
    -- An idle node takes a spark well within this time.
    leaveToOthers pause = do
      threadDelay pause
      case peek# thunk of (# evaluated, _ #) -> unless (isTrue# (evaluated /=# 0#) || pause > 10000) (leaveToOthers (2 * pause))

nodes :: Int
nodes = perNode nodeCount
{-# NOINLINE nodes #-}

-- | How many of this node's workers are not evaluating such a thunk.
freeWorkers :: IORef Int
freeWorkers = perNode (newIORef numCapabilities)
{-# NOINLINE freeWorkers #-}

-- | The number of the node that runs this. Gears call it from inside the thunk, by @unsafeDupablePerformIO@.
evaluatedOn :: IO Int
evaluatedOn = thisNode

-- | How many workers all the nodes have together, if they are alike.
workersAnywhere :: IO Int
workersAnywhere = pure (nodes * numCapabilities)
