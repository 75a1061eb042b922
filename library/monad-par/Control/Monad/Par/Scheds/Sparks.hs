-- | A Par monad that has only futures, each of which is a spark.
module Control.Monad.Par.Scheds.Sparks (Par (..), Future (..), runPar, get, spawn, spawn_, spawnP, fixPar) where

import Control.DeepSeq (NFData, force)
import Control.Monad (ap, liftM)
import Control.Monad.Fix (MonadFix (..), fix)
import qualified Control.Monad.Par.Class as Class
import GHC.Conc (par, pseq)

-- Matching on the constructors puts the steps in order, and leaves their results lazy.
{- HLINT ignore "Use newtype instead of data" -}

-- | A computation that may start others.
data Par a = Done a

-- | The result of a computation that has been started.
data Future a = Future a

instance Functor Par where
  fmap = liftM

instance Applicative Par where
  pure = Done
  (<*>) = ap

instance Monad Par where
  Done x >>= next = next x

instance MonadFix Par where
  mfix = fixPar

instance Class.ParFuture Future Par where
  spawn = spawn
  spawn_ = spawn_
  spawnP = spawnP
  get = get

-- | The result of a computation.
runPar :: Par a -> a
runPar (Done x) = x

-- | Starts a computation, and evaluates the outside of its result.
spawn_ :: Par a -> Par (Future a)
spawn_ task = let result = runPar task in result `par` Done (Future result)

-- | Starts a computation, and evaluates all of its result.
spawn :: NFData a => Par a -> Par (Future a)
spawn = spawn_ . fmap force

-- | Starts to evaluate all of a value.
spawnP :: NFData a => a -> Par (Future a)
spawnP = spawn . pure

-- | Waits for a result.
get :: Future a -> Par a
get (Future result) = result `pseq` Done result

-- | Gives a computation its own result.
fixPar :: (a -> Par a) -> Par a
fixPar f = fix (f . runPar)
