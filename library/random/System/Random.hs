{-# LANGUAGE DefaultSignatures #-}

-- | Pseudo-random values from pure generators. A seed gives the same values as in random 1.2.1.
module System.Random
  ( RandomGen (..), StdGen, mkStdGen, initStdGen, Uniform, UniformRange, uniform, uniformR, Random (..)
  , getStdRandom, getStdGen, setStdGen, newStdGen, randomIO, randomRIO
  ) where

import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.State.Strict (runState, state)
import Data.IORef (atomicModifyIORef', readIORef, writeIORef)
import Data.Int (Int16, Int32, Int64, Int8)
import Data.Tuple (swap)
import Data.Word (Word16, Word32, Word64, Word8)
import GHC.Exts (build)
import System.Random.Global
import System.Random.Internal

-- | Any value of a type.
uniform :: (RandomGen g, Uniform a) => g -> (a, g)
uniform g = runStateGen g uniformM

-- | A value between two bounds, which are included.
uniformR :: (RandomGen g, UniformRange a) => (a, a) -> g -> (a, g)
uniformR bounds g = runStateGen g (uniformRM bounds)

-- | Types with a usual distribution.
class Random a where
  -- | A value between two bounds, which are included.
  randomR :: RandomGen g => (a, a) -> g -> (a, g)
  default randomR :: (RandomGen g, UniformRange a) => (a, a) -> g -> (a, g)
  randomR = uniformR

  -- | Any value of a bounded type, a fraction from 0 to 1, or an 'Integer' in the range of 'Int'.
  random :: RandomGen g => g -> (a, g)
  default random :: (RandomGen g, Uniform a) => g -> (a, g)
  random = uniform

  -- | 'randomR', without end.
  randomRs :: RandomGen g => (a, a) -> g -> [a]
  randomRs bounds = stream (randomR bounds)

  -- | 'random', without end.
  randoms :: RandomGen g => g -> [a]
  randoms = stream random

stream :: (g -> (a, g)) -> g -> [a]
stream draw start = build (\cons _ -> let go g = case draw g of (!a, later) -> cons a (go later) in go start)
{-# INLINE stream #-}

instance Random Bool
instance Random Char
instance Random Int
instance Random Int8
instance Random Int16
instance Random Int32
instance Random Int64
instance Random Word
instance Random Word8
instance Random Word16
instance Random Word32
instance Random Word64

instance Random Integer where
  random g = runStateGen g (fmap (toInteger :: Int -> Integer) . uniformM)

instance Random Double where
  random g = runStateGen g (fmap (1 -) . uniformDouble01M)

instance Random Float where
  random g = runStateGen g (fmap (1 -) . uniformFloat01M)

instance (Random a, Random b) => Random (a, b) where
  randomR ((a, b), (a', b')) = runState ((,) <$> state (randomR (a, a')) <*> state (randomR (b, b')))
  random = runState ((,) <$> state random <*> state random)

instance (Random a, Random b, Random c) => Random (a, b, c) where
  randomR ((a, b, c), (a', b', c')) =
    runState ((,,) <$> state (randomR (a, a')) <*> state (randomR (b, b')) <*> state (randomR (c, c')))
  random = runState ((,,) <$> state random <*> state random <*> state random)

-- | Draws from the shared generator, atomically.
getStdRandom :: MonadIO m => (StdGen -> (a, StdGen)) -> m a
getStdRandom draw = liftIO (atomicModifyIORef' sharedStdGen (swap . draw))

-- | The shared generator.
getStdGen :: MonadIO m => m StdGen
getStdGen = liftIO (readIORef sharedStdGen)

-- | Replaces the shared generator.
setStdGen :: MonadIO m => StdGen -> m ()
setStdGen = liftIO . writeIORef sharedStdGen

-- | Splits a generator off the shared one.
newStdGen :: MonadIO m => m StdGen
newStdGen = getStdRandom (swap . split)

-- | 'random', from the shared generator.
randomIO :: (Random a, MonadIO m) => m a
randomIO = getStdRandom random

-- | 'randomR', from the shared generator.
randomRIO :: (Random a, MonadIO m) => (a, a) -> m a
randomRIO = getStdRandom . randomR
