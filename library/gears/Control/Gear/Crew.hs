-- | The threads of a flow.
--
-- Note [Turns]
--
-- A job runs beside others, and gives an action that changes the flow's graph. Its thread runs that action in a
-- turn, under the crew's one lock, and then takes a job that has become ready. So a chain of small gears needs no
-- new thread and no switch. Only a thread whose turn it is may call 'compute', 'perform' or 'giveWay'.
module Control.Gear.Crew (Crew, Job, runCrew, compute, perform, giveWay) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.IORef
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import GHC.Conc.Anywhere (workersAnywhere)
import GHC.Conc.Steps (verifying)

-- | See Note [Turns].
type Job = IO (IO ())

-- | The threads of one run, and the jobs that wait for one.
data Crew = Crew
  { turn :: !(MVar ())
  , members :: !(IORef (IntMap Member))
  , recruited :: !(IORef Int)
  , vacancies :: !(IORef Int) -- ^ How many more computing jobs may start.
  , nextJobs, laterJobs :: !(IORef [Job]) -- ^ The computing jobs that wait: the front, and the back in reverse.
  , stopped :: !(IORef Bool)
  , verdict :: !(MVar (Maybe SomeException))
  }

-- | A thread, and what it fills when it ends.
data Member = Member !ThreadId !(MVar ())

data FlowCancelled = FlowCancelled

instance Show FlowCancelled where
  show _ = "the flow was cancelled"

instance Exception FlowCancelled where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | Runs an action as the first turn, and waits until no job is left. After an exception, in a job or in the
-- caller, every job is cancelled and has ended before that exception goes on.
runCrew :: (Crew -> IO ()) -> IO ()
runCrew first = do
  workers <- workersAnywhere
  let width = if verifying then maxBound else max 8 (2 * workers)
  crew <- Crew <$> newEmptyMVar <*> newIORef IntMap.empty <*> newIORef 0 <*> newIORef width
    <*> newIORef [] <*> newIORef [] <*> newIORef False <*> newEmptyMVar
  mask $ \restore -> do
    perform crew (pure (first crew))
    putMVar (turn crew) ()
    restore (awaitVerdict crew >>= mapM_ throwIO) `onException` uninterruptibleMask_ (cancel crew)

-- | A job that is blocked for ever is told so at the same moment, and has more to say.
awaitVerdict :: Crew -> IO (Maybe SomeException)
awaitVerdict crew = takeMVar (verdict crew) `catch` \BlockedIndefinitelyOnMVar -> awaitVerdict crew

-- | It cannot wait for a turn, which may never end. So it looks again for members that were recruited meanwhile.
cancel :: Crew -> IO ()
cancel crew = atomicWriteIORef (stopped crew) True >> go IntMap.empty
  where
    go known = do
      new <- (`IntMap.difference` known) <$> readIORef (members crew)
      forM_ new (\(Member thread _) -> throwTo thread FlowCancelled)
      forM_ new (\(Member _ ended) -> takeMVar ended)
      unless (null new) (go (known <> new))

-- | A gear may have caught the exception that was to cancel it.
takeTurn :: Crew -> IO ()
takeTurn crew = readIORef (stopped crew) >>= \yes -> if yes then throwIO FlowCancelled else takeMVar (turn crew)

-- | The work ends in a turn. If it fails, that turn never ends, so nothing more is started.
recruit :: Crew -> IO () -> IO ()
recruit crew work = mask_ $ do
  number <- readIORef (recruited crew)
  writeIORef (recruited crew) $! number + 1
  ended <- newEmptyMVar
  thread <- forkIOWithUnmask $ \unmask -> do
    unmask (work >> leave number) `catch` (void . tryPutMVar (verdict crew) . Just)
    putMVar ended ()
  modifyIORef' (members crew) (IntMap.insert number (Member thread ended))
  where
    leave number = do
      fillVacancies crew
      modifyIORef' (members crew) (IntMap.delete number)
      others <- readIORef (members crew)
      if null others then void (tryPutMVar (verdict crew) Nothing) else putMVar (turn crew) ()

run :: Crew -> Job -> IO ()
run crew job = (job `catch` (pure . throwIO @SomeException)) >>= \next -> takeTurn crew >> next

-- | Starts a job at once, in a new thread, since it may wait for another.
perform :: Crew -> Job -> IO ()
perform crew = recruit crew . run crew

-- | Starts a job that only computes, once few enough others do. A thousand at once would finish no sooner,
-- hold all their memory together, and leave no checkpoint until the end.
compute :: Crew -> Job -> IO ()
compute crew job = modifyIORef' (laterJobs crew) (job :)

withWaitingJob :: Crew -> IO () -> (Job -> IO ()) -> IO ()
withWaitingJob crew none action = readIORef (nextJobs crew) >>= refill >>= pop
  where
    refill [] = reverse <$!> readIORef (laterJobs crew) <* writeIORef (laterJobs crew) []
    refill jobs = pure jobs
    pop [] = none
    pop (job : others) = writeIORef (nextJobs crew) others >> action job
{-# INLINE withWaitingJob #-}

fillVacancies :: Crew -> IO ()
fillVacancies crew =
  readIORef (vacancies crew) >>= \free -> when (free > 0) $ withWaitingJob crew (pure ()) $ \job -> do
  writeIORef (vacancies crew) $! free - 1
  recruit crew (keepComputing job)
  fillVacancies crew
  where
    keepComputing job = do
      run crew job
      withWaitingJob crew (modifyIORef' (vacancies crew) (+ 1)) $ \next ->
        fillVacancies crew >> putMVar (turn crew) () >> keepComputing next

-- | Lets others have their turns in the middle of a long one.
giveWay :: Crew -> IO ()
giveWay crew = fillVacancies crew >> putMVar (turn crew) () >> yield >> takeTurn crew
