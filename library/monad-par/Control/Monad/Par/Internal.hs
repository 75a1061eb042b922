-- | The Par monad as continuations over tasks, and the variables that they wait on.
module Control.Monad.Par.Internal
  ( Par, IVar, runPar, runParIO, unsafeParIO, fixPar, FixParException (..)
  , fork, new, newFull, newFull_, get, put, put_, spawn, spawn_, spawnP
  ) where

import Control.DeepSeq (NFData (..), deepseq, rwhnf)
import Control.Exception (Exception, evaluate, throw)
import Control.Monad (ap, join)
import Control.Monad.Fix (MonadFix (..))
import qualified Control.Monad.Par.Class as Class
import Control.Monad.Par.Task (Task, runTasks, start)
import Data.IORef (IORef, atomicModifyIORef', newIORef, readIORef, writeIORef)
import GHC.IORef (atomicSwapIORef)
import System.IO.Unsafe (unsafeInterleaveIO, unsafePerformIO)

-- | A parallel computation whose result does not depend on the schedule.
newtype Par a = Par {continue :: (a -> Task) -> Task}

-- | A variable that is written once. Reading it waits until then.
newtype IVar a = IVar (IORef (Contents a))
  deriving (Eq)

data Contents a = Full a | Awaited [a -> Task]

-- | Thrown when the argument of 'fixPar' needs its own result.
data FixParException = FixParException
  deriving (Show)

instance Exception FixParException

instance NFData (IVar a) where
  rnf = rwhnf

instance Functor Par where
  fmap f action = Par $ \next -> continue action (next . f)

instance Applicative Par where
  pure a = Par ($ a)
  (<*>) = ap
  first *> second = Par $ \next -> continue first (\_ -> continue second next)

instance Monad Par where
  action >>= f = Par $ \next -> continue action (\a -> continue (f a) next)
  (>>) = (*>)

instance MonadFix Par where
  mfix = fixPar

instance Class.ParFuture IVar Par where
  spawn = spawn
  spawn_ = spawn_
  spawnP = spawnP
  get = get

instance Class.ParIVar IVar Par where
  fork = fork
  new = new
  put = put
  put_ = put_
  newFull = newFull
  newFull_ = newFull_

-- | The result, once every task has ended or waits for ever.
runPar :: Par a -> a
runPar = unsafePerformIO . runParIO
{-# NOINLINE runPar #-}

-- | 'runPar', at this point among other effects.
runParIO :: Par a -> IO a
runParIO action = do
  result <- newIORef Nothing
  runTasks (continue action (\a _ -> writeIORef result (Just a)))
  readIORef result >>= maybe (errorWithoutStackTrace "no result") pure

-- | Performs an effect in the current task.
unsafeParIO :: IO a -> Par a
unsafeParIO effect = Par $ \next agenda -> effect >>= \a -> next a agenda

-- | Gives a computation its own result, lazily.
fixPar :: (a -> Par a) -> Par a
fixPar f = do
  result <- unsafeParIO (newIORef (throw FixParException))
  a <- f =<< unsafeParIO (unsafeInterleaveIO (readIORef result))
  a <$ unsafeParIO (writeIORef result a)

-- | Starts a task.
fork :: Par () -> Par ()
fork child = Par $ \next agenda -> start (continue child (\_ _ -> pure ())) agenda >> next () agenda

-- | An empty variable.
new :: Par (IVar a)
new = unsafeParIO (IVar <$> newIORef (Awaited []))

-- | A variable that holds a fully evaluated value.
newFull :: NFData a => a -> Par (IVar a)
newFull a = a `deepseq` newFull_ a

-- | A variable that holds a value in weak head normal form.
newFull_ :: a -> Par (IVar a)
newFull_ !a = unsafeParIO (IVar <$> newIORef (Full a))

-- | Reads a variable, waiting until it is written.
get :: IVar a -> Par a
get (IVar cell) = Par $ \next agenda -> do
  let enrol (Full a) = (Full a, next a agenda)
      enrol (Awaited readers) = (Awaited (next : readers), pure ())
  contents <- readIORef cell
  case contents of
    Full a -> next a agenda
    Awaited _ -> join (atomicModifyIORef' cell enrol)

-- | Evaluates a value in full and writes it. A second write is an error.
put :: NFData a => IVar a -> a -> Par ()
put variable a = unsafeParIO (evaluate (rnf a)) >> put_ variable a

-- | Evaluates a value to weak head normal form and writes it. A second write is an error.
put_ :: IVar a -> a -> Par ()
put_ (IVar cell) a = Par $ \next agenda -> do
  value <- evaluate a
  before <- atomicSwapIORef cell (Full value)
  case before of
    Full _ -> errorWithoutStackTrace "multiple put"
    Awaited readers -> mapM_ (\reader -> start (reader value) agenda) readers
  next () agenda

-- | Starts a task that evaluates its result in full.
spawn :: NFData a => Par a -> Par (IVar a)
spawn = spawnWith put

-- | Starts a task that evaluates its result to weak head normal form.
spawn_ :: Par a -> Par (IVar a)
spawn_ = spawnWith put_

-- | Starts a task that evaluates a value in full.
spawnP :: NFData a => a -> Par (IVar a)
spawnP = spawn . pure

spawnWith :: (IVar a -> a -> Par ()) -> Par a -> Par (IVar a)
spawnWith write action = do
  result <- new
  fork (action >>= write result)
  pure result
{-# INLINE spawnWith #-}
