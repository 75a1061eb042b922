{-# LANGUAGE FunctionalDependencies #-}

-- | Pseudo-random values from generators whose state a monad keeps.
module System.Random.Stateful
  ( module System.Random
  , StatefulGen (..), RandomGenM (..), randomM, randomRM, splitGenM
  , Uniform (..), UniformRange (..), uniformListM, uniformEnumM, uniformEnumRM, uniformDouble01M, uniformFloat01M
  , StateGenM (..), runStateGen, runStateGen_, runStateGenT, runStateGenT_, runStateGenST, runStateGenST_
  , AtomicGenM (..), newAtomicGenM, applyAtomicGen, globalStdGen
  , IOGenM (..), newIOGenM, applyIOGen
  , STGenM (..), newSTGenM, applySTGen, runSTGen, runSTGen_
  ) where

import Control.Monad.ST (ST, runST)
import Control.Monad.State.Strict
import Data.IORef (IORef, atomicModifyIORef', newIORef, readIORef, writeIORef)
import Data.STRef (STRef, newSTRef, readSTRef, writeSTRef)
import Data.Tuple (swap)
import System.Random
import System.Random.Global (sharedStdGen)
import System.Random.Internal

-- | Stateful generators that hold a pure one.
class (RandomGen r, StatefulGen g m) => RandomGenM g r m | g -> r where
  applyRandomGenM :: (r -> (a, r)) -> g -> m a

-- | 'random'.
randomM :: (RandomGenM g r m, Random a) => g -> m a
randomM = applyRandomGenM random

-- | 'randomR'.
randomRM :: (RandomGenM g r m, Random a) => (a, a) -> g -> m a
randomRM = applyRandomGenM . randomR

-- | Splits a pure generator off.
splitGenM :: RandomGenM g r m => g -> m r
splitGenM = applyRandomGenM split

-- | That many values.
uniformListM :: (StatefulGen g m, Uniform a) => Int -> g -> m [a]
uniformListM count = replicateM count . uniformM

-- | Any value of an enumeration.
uniformEnumM :: (Enum a, Bounded a, StatefulGen g m) => g -> m a
uniformEnumM = uniformEnumRM (minBound, maxBound)

-- | A value of an enumeration between two bounds, which are included.
uniformEnumRM :: (Enum a, StatefulGen g m) => (a, a) -> g -> m a
uniformEnumRM (a, b) = fmap toEnum . uniformRM (fromEnum a, fromEnum b)

instance (RandomGen r, MonadState r m) => RandomGenM (StateGenM r) r m where
  applyRandomGenM draw _ = state draw

-- | 'runStateGen', without the final generator.
runStateGen_ :: g -> (StateGenM g -> State g a) -> a
runStateGen_ g = fst . runStateGen g

-- | 'runStateGen' over another monad.
runStateGenT :: g -> (StateGenM g -> StateT g m a) -> m (a, g)
runStateGenT g draw = runStateT (draw StateGenM) g

-- | 'runStateGenT', without the final generator.
runStateGenT_ :: Functor m => g -> (StateGenM g -> StateT g m a) -> m a
runStateGenT_ g = fmap fst . runStateGenT g

-- | 'runStateGen' over 'ST'.
runStateGenST :: g -> (forall s. StateGenM g -> StateT g (ST s) a) -> (a, g)
runStateGenST g draw = runST (runStateGenT g draw)

-- | 'runStateGenST', without the final generator.
runStateGenST_ :: g -> (forall s. StateGenM g -> StateT g (ST s) a) -> a
runStateGenST_ g draw = fst (runStateGenST g draw)

-- | A generator that threads can share.
newtype AtomicGenM g = AtomicGenM {unAtomicGenM :: IORef g}

instance (RandomGen g, MonadIO m) => StatefulGen (AtomicGenM g) m where
  uniformWord32 = applyAtomicGen genWord32
  uniformWord64 = applyAtomicGen genWord64

instance (RandomGen r, MonadIO m) => RandomGenM (AtomicGenM r) r m where
  applyRandomGenM = applyAtomicGen

-- | Holds a pure generator.
newAtomicGenM :: MonadIO m => g -> m (AtomicGenM g)
newAtomicGenM = fmap AtomicGenM . liftIO . newIORef

-- | Draws from the pure generator inside.
applyAtomicGen :: MonadIO m => (g -> (a, g)) -> AtomicGenM g -> m a
applyAtomicGen draw (AtomicGenM cell) = liftIO (atomicModifyIORef' cell (swap . draw))

-- | The generator behind 'getStdGen'.
globalStdGen :: AtomicGenM StdGen
globalStdGen = AtomicGenM sharedStdGen

-- | A generator for one thread.
newtype IOGenM g = IOGenM {unIOGenM :: IORef g}

instance (RandomGen g, MonadIO m) => StatefulGen (IOGenM g) m where
  uniformWord32 = applyIOGen genWord32
  uniformWord64 = applyIOGen genWord64

instance (RandomGen r, MonadIO m) => RandomGenM (IOGenM r) r m where
  applyRandomGenM = applyIOGen

-- | Holds a pure generator.
newIOGenM :: MonadIO m => g -> m (IOGenM g)
newIOGenM = fmap IOGenM . liftIO . newIORef

-- | Draws from the pure generator inside.
applyIOGen :: MonadIO m => (g -> (a, g)) -> IOGenM g -> m a
applyIOGen draw (IOGenM cell) = liftIO $ readIORef cell >>= \g -> case draw g of
  (!a, !later) -> a <$ writeIORef cell later

-- | A generator in 'ST'.
newtype STGenM g s = STGenM {unSTGenM :: STRef s g}

instance RandomGen g => StatefulGen (STGenM g s) (ST s) where
  uniformWord32 = applySTGen genWord32
  uniformWord64 = applySTGen genWord64

instance RandomGen r => RandomGenM (STGenM r s) r (ST s) where
  applyRandomGenM = applySTGen

-- | Holds a pure generator.
newSTGenM :: g -> ST s (STGenM g s)
newSTGenM = fmap STGenM . newSTRef

-- | Draws from the pure generator inside.
applySTGen :: (g -> (a, g)) -> STGenM g s -> ST s a
applySTGen draw (STGenM cell) = readSTRef cell >>= \g -> case draw g of
  (!a, !later) -> a <$ writeSTRef cell later

-- | Draws from a pure generator in 'ST'.
runSTGen :: g -> (forall s. STGenM g s -> ST s a) -> (a, g)
runSTGen g draw = runST (newSTRef g >>= \cell -> (,) <$> draw (STGenM cell) <*> readSTRef cell)

-- | 'runSTGen', without the final generator.
runSTGen_ :: g -> (forall s. STGenM g s -> ST s a) -> a
runSTGen_ g draw = fst (runSTGen g draw)
