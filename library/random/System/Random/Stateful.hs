{-# LANGUAGE FunctionalDependencies #-}
{-# LANGUAGE TypeFamilies #-}

-- | Pseudo-random values from generators whose state a monad keeps.
module System.Random.Stateful
  ( module System.Random
  , StatefulGen (..), RandomGenM (..), randomM, randomRM, splitGenM
  , FrozenGen (..), withMutableGen, withMutableGen_, StateGen (..), AtomicGen (..), IOGen (..), STGen (..)
  , Uniform (..), UniformRange (..), uniformListM, uniformEnumM, uniformEnumRM, uniformDouble01M, uniformFloat01M
  , uniformDoublePositive01M, uniformFloatPositive01M
  , StateGenM (..), runStateGen, runStateGen_, runStateGenT, runStateGenT_, runStateGenST, runStateGenST_
  , AtomicGenM (..), newAtomicGenM, applyAtomicGen, globalStdGen
  , IOGenM (..), newIOGenM, applyIOGen
  , STGenM (..), newSTGenM, applySTGen, runSTGen, runSTGen_
  , uniformByteStringM, uniformViaFiniteM, genShortByteStringIO, genShortByteStringST
  , TGenM (..), TGen (..), newTGenM, newTGenMIO, applyTGen
  ) where

import Control.DeepSeq (NFData)
import Control.Monad.ST (ST, runST)
import Control.Monad.State.Strict
import Data.ByteString (ByteString)
import Data.ByteString.Short (ShortByteString, fromShort)
import Data.IORef (IORef, atomicModifyIORef', newIORef, readIORef, writeIORef)
import Data.Kind (Type)
import Data.STRef (STRef, newSTRef, readSTRef, writeSTRef)
import Data.Tuple (swap)
import Data.Word (Word64)
import Foreign.Storable (Storable)
import GHC.Conc.STM (STM, TVar, newTVar, newTVarIO, readTVar, writeTVar)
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

-- | That many bytes.
uniformByteStringM :: StatefulGen g m => Int -> g -> m ByteString
uniformByteStringM count = fmap fromShort . uniformShortByteString count

-- | That many bytes of the words that an action draws.
genShortByteStringST :: Int -> ST s Word64 -> ST s ShortByteString
genShortByteStringST = bytesFrom

-- | Any value of an enumeration.
uniformEnumM :: (Enum a, Bounded a, StatefulGen g m) => g -> m a
uniformEnumM = uniformEnumRM (minBound, maxBound)

-- | A value of an enumeration between two bounds, which are included.
uniformEnumRM :: (Enum a, StatefulGen g m) => (a, a) -> g -> m a
uniformEnumRM (a, b) = fmap toEnum . uniformRM (fromEnum a, fromEnum b)

-- | Above 0, and up to 1.
uniformDoublePositive01M :: StatefulGen g m => g -> m Double
uniformDoublePositive01M = fmap (+ encodeFloat 1 (-65)) . uniformDouble01M

-- | Above 0, and up to 1.
uniformFloatPositive01M :: StatefulGen g m => g -> m Float
uniformFloatPositive01M = fmap (+ encodeFloat 1 (-33)) . uniformFloat01M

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

-- | Immutable snapshots of stateful generators.
class StatefulGen (MutableGen f m) m => FrozenGen f m where
  type MutableGen f m :: Type
  freezeGen :: MutableGen f m -> m f
  thawGen :: f -> m (MutableGen f m)

-- | Draws from a snapshot, and gives the next one.
withMutableGen :: FrozenGen f m => f -> (MutableGen f m -> m a) -> m (a, f)
withMutableGen frozen draw = thawGen frozen >>= \g -> (,) <$> draw g <*> freezeGen g

-- | 'withMutableGen', without the next snapshot.
withMutableGen_ :: FrozenGen f m => f -> (MutableGen f m -> m a) -> m a
withMutableGen_ frozen draw = thawGen frozen >>= draw

-- | A snapshot for 'StateGenM'.
newtype StateGen g = StateGen {unStateGen :: g}
  deriving (Eq, Ord, Show, RandomGen, Storable, NFData)

instance (RandomGen g, MonadState g m) => FrozenGen (StateGen g) m where
  type MutableGen (StateGen g) m = StateGenM g
  freezeGen _ = gets StateGen
  thawGen (StateGen g) = StateGenM <$ put g

-- | A snapshot for 'AtomicGenM'.
newtype AtomicGen g = AtomicGen {unAtomicGen :: g}
  deriving (Eq, Ord, Show, RandomGen, Storable, NFData)

instance (RandomGen g, MonadIO m) => FrozenGen (AtomicGen g) m where
  type MutableGen (AtomicGen g) m = AtomicGenM g
  freezeGen = fmap AtomicGen . liftIO . readIORef . unAtomicGenM
  thawGen = newAtomicGenM . unAtomicGen

-- | A snapshot for 'IOGenM'.
newtype IOGen g = IOGen {unIOGen :: g}
  deriving (Eq, Ord, Show, RandomGen, Storable, NFData)

instance (RandomGen g, MonadIO m) => FrozenGen (IOGen g) m where
  type MutableGen (IOGen g) m = IOGenM g
  freezeGen = fmap IOGen . liftIO . readIORef . unIOGenM
  thawGen = newIOGenM . unIOGen

-- | A snapshot for 'STGenM'.
newtype STGen g = STGen {unSTGen :: g}
  deriving (Eq, Ord, Show, RandomGen, Storable, NFData)

instance RandomGen g => FrozenGen (STGen g) (ST s) where
  type MutableGen (STGen g) (ST s) = STGenM g s
  freezeGen = fmap STGen . readSTRef . unSTGenM
  thawGen = newSTGenM . unSTGen

-- | A generator for transactions.
newtype TGenM g = TGenM {unTGenM :: TVar g}

instance RandomGen g => StatefulGen (TGenM g) STM where
  uniformWord32 = applyTGen genWord32
  uniformWord64 = applyTGen genWord64

instance RandomGen r => RandomGenM (TGenM r) r STM where
  applyRandomGenM = applyTGen

-- | Holds a pure generator.
newTGenM :: g -> STM (TGenM g)
newTGenM = fmap TGenM . newTVar

-- | 'newTGenM' outside a transaction.
newTGenMIO :: MonadIO m => g -> m (TGenM g)
newTGenMIO = fmap TGenM . liftIO . newTVarIO

-- | Draws from the pure generator inside.
applyTGen :: (g -> (a, g)) -> TGenM g -> STM a
applyTGen draw (TGenM cell) = readTVar cell >>= \g -> case draw g of (a, !later) -> a <$ writeTVar cell later

-- | A snapshot for 'TGenM'.
newtype TGen g = TGen {unTGen :: g}
  deriving (Eq, Ord, Show, RandomGen, NFData)

instance RandomGen g => FrozenGen (TGen g) STM where
  type MutableGen (TGen g) STM = TGenM g
  freezeGen = fmap TGen . readTVar . unTGenM
  thawGen = newTGenM . unTGen
