{-# LANGUAGE MagicHash #-}

-- | The Par monad as continuations over steps.
module Control.Monad.Par.Internal
  ( Par, IVar, runPar, runParIO, unsafeParIO, fixPar, FixParException (..)
  , fork, new, newFull, newFull_, get, put, put_, spawn, spawn_, spawnP
  ) where

import Control.DeepSeq (NFData, deepseq)
import Control.Exception (Exception, throw)
import Control.Monad (ap)
import Control.Monad.Fix (MonadFix (..))
import qualified Control.Monad.Par.Class as Class
import Control.Monad.Par.Step
import Data.IORef (newIORef, readIORef, writeIORef)
import GHC.Base (claimThunks#)
import GHC.IO (primitive_, unsafeDupablePerformIO, unsafeInterleaveIO)

-- | A parallel computation whose result does not depend on the schedule.
newtype Par a = Par {continue :: (a -> Step) -> Step}

-- | Thrown when the argument of 'fixPar' needs its own result.
data FixParException = FixParException
  deriving (Show)

instance Exception FixParException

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
runPar action = unsafeDupablePerformIO (primitive_ claimThunks# >> runParIO action)
{-# NOINLINE runPar #-}

-- | 'runPar', at this point among other effects.
runParIO :: Par a -> IO a
runParIO action = runSteps (continue action)

-- | Performs an effect in the current task.
unsafeParIO :: IO a -> Par a
unsafeParIO effect = Par (Effect effect)

-- | Gives a computation its own result, lazily.
fixPar :: (a -> Par a) -> Par a
fixPar f = do
  result <- unsafeParIO (newIORef (throw FixParException))
  a <- f =<< unsafeParIO (unsafeInterleaveIO (readIORef result))
  a <$ unsafeParIO (writeIORef result a)

-- | Starts a task.
fork :: Par () -> Par ()
fork child = Par $ \next -> Fork (continue child (const Done)) (next ())

-- | An empty variable.
new :: Par (IVar a)
new = Par (New Nothing)

-- | A variable that holds a fully evaluated value.
newFull :: NFData a => a -> Par (IVar a)
newFull a = a `deepseq` newFull_ a

-- | A variable that holds a value in weak head normal form.
newFull_ :: a -> Par (IVar a)
newFull_ !a = Par (New (Just a))

-- | Reads a variable, waiting until it is written.
get :: IVar a -> Par a
get variable = Par (Get variable)

-- | Evaluates a value in full and writes it. A second write is an error.
put :: NFData a => IVar a -> a -> Par ()
put variable a = Par $ \next -> a `deepseq` Put variable a (next ())

-- | Evaluates a value to weak head normal form and writes it. A second write is an error.
put_ :: IVar a -> a -> Par ()
put_ variable a = Par $ \next -> a `seq` Put variable a (next ())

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
