-- | The threads of a flow. Each does one job, and hands back what the flow's own thread is to do next.
module Control.Gear.Crew (Crew, Job, withCrew, compute, perform, catchUp, finish) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import GHC.Conc.Anywhere (workersAnywhere)
import GHC.Conc.Steps (verifying)

-- | Work for a thread of its own. The thread that owns the crew runs the action that it gives.
type Job = IO (IO ())

-- | Only its owner may use it.
data Crew = Crew
  { mailbox :: !(MVar Report)
  , running :: !(IORef (IntMap ThreadId))
  , vacancies :: !(IORef Int) -- ^ How many more computing jobs may start.
  , backlog :: !(IORef Backlog)
  }

-- | A job's number, and what follows from it.
data Report = Report !Int (IO ())

-- | The front of a queue, and its back in reverse.
data Backlog = Backlog ![(Int, Job)] ![(Int, Job)]

data FlowCancelled = FlowCancelled

instance Show FlowCancelled where
  show _ = "the flow was cancelled"

instance Exception FlowCancelled where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | If the action throws, every job is cancelled, and has ended before the exception goes on.
withCrew :: (Crew -> IO a) -> IO a
withCrew action = do
  workers <- workersAnywhere
  let width = if verifying then maxBound else max 8 (2 * workers)
  crew <- Crew <$> newEmptyMVar <*> newIORef IntMap.empty <*> newIORef width <*> newIORef (Backlog [] [])
  action crew `onException` uninterruptibleMask_ (cancel crew)

cancel :: Crew -> IO ()
cancel crew = do
  threads <- readIORef (running crew)
  mapM_ (`throwTo` FlowCancelled) threads
  replicateM_ (length threads) (awaitReport crew)

-- | Starts a job at once, since it may wait for another. Each job has a number of its own.
perform :: Crew -> Int -> Job -> IO ()
perform crew !number job = mask_ $ do
  thread <- forkIOWithUnmask $ \unmask -> (unmask job `catch` (pure . throwIO @SomeException)) >>= send
  modifyIORef' (running crew) (IntMap.insert number thread)
  where
    send next = putMVar (mailbox crew) (Report number next) `catch` \(SomeException _) -> send next

-- | Starts a job that only computes, once few enough others do. A thousand at once would finish no sooner,
-- hold all their memory together, and leave no checkpoint until the end.
compute :: Crew -> Int -> Job -> IO ()
compute crew number job = do
  free <- readIORef (vacancies crew)
  if free > 0
    then writeIORef (vacancies crew) (free - 1) >> occupy crew (number, job)
    else modifyIORef' (backlog crew) (\(Backlog front back) -> Backlog front ((number, job) : back))

occupy :: Crew -> (Int, Job) -> IO ()
occupy crew (number, job) = perform crew number ((vacate crew >>) <$> job)

vacate :: Crew -> IO ()
vacate crew = readIORef (backlog crew) >>= next
  where
    next (Backlog [] []) = modifyIORef' (vacancies crew) (+ 1)
    next (Backlog [] back) = next (Backlog (reverse back) [])
    next (Backlog (first : others) back) = writeIORef (backlog crew) (Backlog others back) >> occupy crew first

-- | A job that is blocked for ever is told so at the same moment, and its report says more.
awaitReport :: Crew -> IO Report
awaitReport crew = takeMVar (mailbox crew) `catch` \BlockedIndefinitelyOnMVar -> awaitReport crew

accept :: Crew -> Report -> IO (IO ())
accept crew (Report number next) = next <$ modifyIORef' (running crew) (IntMap.delete number)

-- | Deals with at most that many reports, for as long as they come without a wait.
catchUp :: Crew -> Int -> IO ()
catchUp crew most = when (most > 0 && not verifying) $ do
  let poll = tryTakeMVar (mailbox crew)
  next <- mask_ (poll >>= maybe (yield >> poll) (pure . Just) >>= traverse (accept crew))
  forM_ next (>> catchUp crew (most - 1))

-- | Deals with reports until no job is left.
finish :: Crew -> IO ()
finish crew = do
  threads <- readIORef (running crew)
  unless (null threads) (join (mask_ (awaitReport crew >>= accept crew)) >> finish crew)
