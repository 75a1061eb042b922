{-# LANGUAGE FunctionalDependencies #-}

-- | The operations that all Par monads share.
module Control.Monad.Par.Class (ParFuture (..), ParIVar (..), NFData) where

import Control.DeepSeq (NFData, deepseq, force)

-- | Monads that start tasks and wait for their results.
class Monad m => ParFuture future m | m -> future where
  -- | Starts a task that evaluates its result in full.
  spawn :: NFData a => m a -> m (future a)
  spawn action = spawn_ (force <$> action)

  -- | Starts a task that evaluates its result to weak head normal form.
  spawn_ :: m a -> m (future a)

  -- | Waits for a result.
  get :: future a -> m a

  -- | Starts a task that evaluates a value in full.
  spawnP :: NFData a => a -> m (future a)
  spawnP = spawn . return

-- | Monads whose futures are variables that any task can write, once.
class ParFuture ivar m => ParIVar ivar m | m -> ivar where
  -- | Starts a task.
  fork :: m () -> m ()

  -- | An empty variable.
  new :: m (ivar a)

  -- | Evaluates a value in full and writes it.
  put :: NFData a => ivar a -> a -> m ()
  put variable a = a `deepseq` put_ variable a

  -- | Evaluates a value to weak head normal form and writes it.
  put_ :: ivar a -> a -> m ()

  -- | A variable that holds a fully evaluated value.
  newFull :: NFData a => a -> m (ivar a)
  newFull a = a `deepseq` newFull_ a

  -- | A variable that holds a value in weak head normal form.
  newFull_ :: a -> m (ivar a)
  newFull_ a = new >>= \variable -> variable <$ put_ variable a
