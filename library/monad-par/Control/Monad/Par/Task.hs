-- | Tasks on the runtime's sparks, with no threads or queues of their own.
--
-- A spark is only an offer, and a task must run. So whoever starts a task also keeps it in an
-- agenda, and a flag decides who runs it: the worker that steals the spark, or the agenda's owner
-- once it has nothing else to do. A thief never waits. It works through an agenda of its own, and
-- the value of its spark lists the sparks that were stolen from it in turn. Only 'runTasks' waits
-- for these, so a long chain of tasks nests neither calls nor blocked threads.
module Control.Monad.Par.Task (Task, Agenda, start, runTasks) where

import Control.Exception (evaluate)
import Data.IORef (IORef, newIORef, readIORef, writeIORef)
import GHC.Conc (par)
import GHC.IO (noDuplicate, unsafeDupablePerformIO)
import GHC.IORef (atomicSwapIORef)

-- | Code that runs until it ends or has to wait, and may start other tasks.
type Task = Agenda -> IO ()

-- | The tasks that one thread has started, newest first.
newtype Agenda = Agenda (IORef Offers)

-- | Each task is held by a slot that its taker empties, and by the spark that offers it.
data Offers = NoOffers | Offer !(IORef (Maybe Task)) Loot !Offers

-- | The value of a spark: the sparks that others stole from whoever ran it.
newtype Loot = Loot [Loot]

-- | Offers a task to other workers, and puts it on the agenda.
start :: Task -> Agenda -> IO ()
start task (Agenda offers) = do
  slot <- newIORef (Just task)
  older <- readIORef offers
  let spark = steal slot
  spark `par` (writeIORef offers $! Offer slot spark older)

-- | Runs the task in a slot, if it is still there. The thunk is claimed before the slot is emptied,
-- so an evaluation that finds the slot empty cannot race with one that runs the task.
steal :: IORef (Maybe Task) -> Loot
steal slot = unsafeDupablePerformIO (readIORef slot >>= maybe nothing (const claim))
  where
    nothing = pure (Loot [])
    claim = noDuplicate >> atomicSwapIORef slot Nothing >>= maybe nothing work
{-# NOINLINE steal #-}

-- | Runs a task, and all that follow from it and are not stolen.
work :: Task -> IO Loot
work first = do
  offers <- newIORef NoOffers
  let next stolen = readIORef offers >>= takeBack stolen
      takeBack stolen NoOffers = pure (Loot stolen)
      takeBack stolen (Offer slot spark older) = do
        writeIORef offers older
        taken <- atomicSwapIORef slot Nothing
        case taken of
          Nothing -> next (spark : stolen)
          -- Evaluating the spark of an empty slot withdraws the offer.
          Just task -> evaluate spark >> task (Agenda offers) >> next stolen
  first (Agenda offers)
  next []

-- | Runs a task, and returns when all that follow from it have ended or wait for ever.
runTasks :: Task -> IO ()
runTasks first = work first >>= await . pure
  where
    await [] = pure ()
    await (spark : !others) = evaluate spark >>= \(Loot stolen) -> await (foldr (\s !rest -> s : rest) others stolen)
