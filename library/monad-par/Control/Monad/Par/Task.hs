{-# LANGUAGE MagicHash #-}

-- | Tasks on the runtime's sparks, with no threads or queues of their own.
--
-- A spark is only an offer, and a task must run. So whoever starts a task also keeps it in an
-- agenda, and a flag decides who runs it: the worker that steals the spark, or the agenda's owner
-- once it has nothing else to do. A thief never waits. It works through an agenda of its own, and
-- the value of its spark lists the sparks that were stolen from it in turn. Only 'runTasks' waits
-- for these, so a long chain of tasks nests neither calls nor blocked threads.
module Control.Monad.Par.Task (Task, Agenda, start, postpone, runTasks) where

import Control.Exception (evaluate)
import Data.IORef (IORef, newIORef, readIORef, writeIORef)
import GHC.Base (claimThunks#)
import GHC.Conc (par)
import GHC.IO (primitive_, unsafeDupablePerformIO)
import GHC.IORef (atomicSwapIORef)

-- | Code that runs until it ends or has to wait, and may start other tasks.
type Task = Agenda -> IO ()

-- | The tasks that one thread has started, newest first, and those that it has put off.
data Agenda = Agenda !(IORef Offers) !(IORef Backlog)

-- | A queue: its limit, its length, the older oldest first, and the newer newest first.
data Backlog = Backlog !Int !Int !Offers !Offers

-- | Each task is held by a slot that its taker empties, and by the spark that offers it.
data Offers = NoOffers | Offer !(IORef (Maybe Task)) Loot !Offers

-- | The value of a spark: the sparks that others stole from whoever ran it.
newtype Loot = Loot [Loot]

-- | Offers a task to other workers, and puts it on the agenda.
start :: Task -> Agenda -> IO ()
start task (Agenda offers _) = readIORef offers >>= offer task >>= writeIORef offers

-- | The same for a task that comes after all others, until more than so many have been put off.
postpone :: Int -> Task -> Agenda -> IO ()
postpone limit task (Agenda _ backlog) = do
  Backlog _ count older newer <- readIORef backlog
  offer task newer >>= \more -> writeIORef backlog $! Backlog limit (count + 1) older more

offer :: Task -> Offers -> IO Offers
offer task others = do
  slot <- newIORef (Just task)
  let spark = steal slot
  spark `par` (pure $! Offer slot spark others)
{-# INLINE offer #-}

-- | Takes the next task off the agenda. The rest of what it gives means nothing.
takeNext :: Agenda -> IO Offers
takeNext (Agenda offers backlog) = do
  newest <- readIORef offers
  Backlog limit count older newer <- readIORef backlog
  case newest of
    Offer _ _ rest | count <= limit -> newest <$ writeIORef offers rest
    _ -> case older of
      Offer _ _ rest -> older <$ (writeIORef backlog $! Backlog limit (count - 1) rest newer)
      NoOffers
        | count == 0 -> pure NoOffers
        | otherwise -> writeIORef backlog (Backlog limit count (reversed NoOffers newer) NoOffers) >> takeNext (Agenda offers backlog)
  where
    reversed done NoOffers = done
    reversed done (Offer slot spark rest) = reversed (Offer slot spark done) rest

-- | Runs the task in a slot, if it is still there. The thunk is claimed before the slot is emptied,
-- so an evaluation that finds the slot empty cannot race with one that runs the task.
steal :: IORef (Maybe Task) -> Loot
steal slot = unsafeDupablePerformIO (readIORef slot >>= maybe nothing (const claim))
  where
    nothing = pure (Loot [])
    claim = primitive_ claimThunks# >> atomicSwapIORef slot Nothing >>= maybe nothing work
{-# NOINLINE steal #-}

-- | Runs a task, and all that follow from it and are not stolen.
work :: Task -> IO Loot
work first = do
  agenda <- Agenda <$> newIORef NoOffers <*> newIORef (Backlog 0 0 NoOffers NoOffers)
  let next stolen = takeNext agenda >>= takeBack stolen
      takeBack stolen NoOffers = pure (Loot stolen)
      takeBack stolen (Offer slot spark _) = do
        taken <- atomicSwapIORef slot Nothing
        case taken of
          Nothing -> next (spark : stolen)
          -- Evaluating the spark of an empty slot withdraws the offer.
          Just task -> evaluate spark >> task agenda >> next stolen
  first agenda
  next []

-- | Runs a task, and returns when all that follow from it have ended or wait for ever.
runTasks :: Task -> IO ()
runTasks first = work first >>= await . pure
  where
    await [] = pure ()
    await (spark : !others) = evaluate spark >>= \(Loot stolen) -> await (foldr (\s !rest -> s : rest) others stolen)
