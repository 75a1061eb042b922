-- | Local mutable state whose operations run only when a result needs them.
module Control.Monad.ST.Lazy (ST, runST, fixST, strictToLazyST, lazyToStrictST, RealWorld, stToIO) where

import Control.Monad
import Control.Monad.Fix
import GHC.Base (RealWorld)
import qualified GHC.IO as IO
import qualified GHC.ST as Strict

-- | Evaluating it performs every operation before it.
data Moment = Moment

-- | A lazy computation whose state, named by @s@, cannot be seen from outside.
newtype ST s a = ST {runFrom :: Moment -> (a, Moment)}

instance Functor (ST s) where
  fmap = liftM

instance Applicative (ST s) where
  pure x = ST (x,)
  (<*>) = ap

instance Monad (ST s) where
  m >>= k = ST (\before -> let (x, after) = runFrom m before in runFrom (k x) after)

instance MonadFail (ST s) where
  fail = errorWithoutStackTrace

instance MonadFix (ST s) where
  mfix = fixST

-- | The result of a computation.
runST :: (forall s. ST s a) -> a
runST m = fst (runFrom m Moment)
-- Two runs that looked alike to the optimiser would share their state.
{-# NOINLINE runST #-}

-- | Gives a computation its own result.
fixST :: (a -> ST s a) -> ST s a
fixST f = ST (\before -> let outcome = runFrom (f (fst outcome)) before in outcome)

-- | Runs a strict computation when its result, or that of a later one, is needed.
strictToLazyST :: Strict.ST s a -> ST s a
strictToLazyST m = ST (\Moment -> IO.unsafePerformIO ((,Moment) <$> IO.unsafeSTToIO m))
{-# NOINLINE strictToLazyST #-}

-- | Runs a lazy computation to its end.
lazyToStrictST :: ST s a -> Strict.ST s a
lazyToStrictST m = IO.unsafeIOToST $ do
  now <- IO.unsafeInterleaveIO (pure Moment)
  (x, after) <- IO.evaluate (runFrom m now)
  x <$ IO.evaluate after

-- | Runs a computation on the state of the world.
stToIO :: ST RealWorld a -> IO a
stToIO = IO.stToIO . lazyToStrictST
