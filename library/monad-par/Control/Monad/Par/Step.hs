{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What a Par computation does next. All its work is in evaluating steps, which is pure and can be done on
-- any node, and done again. Taking a step is quick, and happens once, on the node of the @runPar@.
module Control.Monad.Par.Step (Step (..), IVar, runSteps) where

import Control.DeepSeq (NFData (..), rwhnf)
import Control.Monad (join)
import Control.Monad.Par.Task
import Data.IORef (atomicModifyIORef', readIORef)
import GHC.Base (IO (..), newAnchor#)
import GHC.Conc (par)
import GHC.Conc.Home (nodeCount, perNode)
import GHC.IORef (IORef (..), atomicSwapIORef)
import GHC.STRef (STRef (..))

-- | One operation, and what follows it.
data Step
  = Done
  | Fork Step Step
  | forall a. New !(Maybe a) (IVar a -> Step)
  | forall a. Get !(IVar a) (a -> Step)
  | forall a. Put !(IVar a) a Step
  | forall a. Effect (IO a) (a -> Step)

-- | A variable that is written once. Reading it waits until then.
newtype IVar a = IVar (IORef (Contents a))
  deriving (Eq)

instance NFData (IVar a) where
  rnf = rwhnf

data Contents a = Full a | Awaited [a -> Step]

newIVar :: Contents a -> IO (IVar a)
newIVar !contents = IO (\s -> case newAnchor# contents s of (# t, var #) -> (# t, IVar (IORef (STRef var)) #))

-- | The result, once every task has ended or waits for ever.
runSteps :: ((a -> Step) -> Step) -> IO a
runSteps computation = do
  result@(IVar cell) <- newIVar (Awaited [])
  runTasks (perform (computation (\a -> Put result a Done)))
  contents <- readIORef cell
  case contents of
    Full a -> pure a
    Awaited _ -> errorWithoutStackTrace "no result"

-- | How many steps one thread leaves for other nodes to evaluate.
backlog :: Int
backlog = perNode ((\count -> 32 * (count - 1)) <$> nodeCount)
{-# NOINLINE backlog #-}

proceed :: Step -> Task
proceed step agenda
  | backlog == 0 = perform step agenda
  | otherwise = step `par` postpone backlog (perform step) agenda

perform :: Step -> Task
perform step agenda = case step of
  Done -> pure ()
  Fork child rest -> start (proceed child) agenda >> proceed rest agenda
  New value next -> newIVar (maybe (Awaited []) Full value) >>= \variable -> apply next variable agenda
  Effect effect next -> effect >>= \a -> apply next a agenda
  Get (IVar cell) next -> do
    let enrol (Full a) = (Full a, apply next a agenda)
        enrol (Awaited readers) = (Awaited (next : readers), pure ())
    contents <- readIORef cell
    case contents of
      Full a -> apply next a agenda
      Awaited _ -> join (atomicModifyIORef' cell enrol)
  Put (IVar cell) a rest -> do
    before <- atomicSwapIORef cell (Full a)
    case before of
      Full _ -> errorWithoutStackTrace "multiple put"
      Awaited readers -> mapM_ (\reader -> start (apply reader a) agenda) readers
    proceed rest agenda

-- | On one node this makes no thunk.
apply :: (a -> Step) -> a -> Task
apply next a agenda
  | backlog == 0 = perform (next a) agenda
  | otherwise = proceed (next a) agenda
