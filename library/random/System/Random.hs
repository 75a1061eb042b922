{-# LANGUAGE DefaultSignatures #-}

-- | Pseudo-random values from pure generators. A seed gives the same values as in random 1.2.1.
module System.Random
  ( RandomGen (..), StdGen, mkStdGen, initStdGen, Uniform, UniformRange, uniform, uniformR, Random (..)
  , getStdRandom, getStdGen, setStdGen, newStdGen, randomIO, randomRIO, Finite, genByteString
  ) where

import Control.Monad.IO.Class (MonadIO (..))
import Control.Monad.State.Strict (runState, state)
import Data.Bifunctor (first)
import Data.ByteString (ByteString)
import Data.ByteString.Short (fromShort)
import Data.IORef (atomicModifyIORef', readIORef, writeIORef)
import Data.Int (Int16, Int32, Int64, Int8)
import Data.Tuple (swap)
import Data.Word (Word16, Word32, Word64, Word8)
import Foreign.C.Types
import GHC.Exts (build)
import System.Random.Global
import System.Random.Internal

-- | Any value of a type.
uniform :: (RandomGen g, Uniform a) => g -> (a, g)
uniform g = runStateGen g uniformM

-- | A value between two bounds, which are included.
uniformR :: (RandomGen g, UniformRange a) => (a, a) -> g -> (a, g)
uniformR bounds g = runStateGen g (uniformRM bounds)

-- | That many bytes.
genByteString :: RandomGen g => Int -> g -> (ByteString, g)
genByteString count = first fromShort . genShortByteString count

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
instance Random CChar
instance Random CSChar
instance Random CUChar
instance Random CShort
instance Random CUShort
instance Random CInt
instance Random CUInt
instance Random CLong
instance Random CULong
instance Random CPtrdiff
instance Random CSize
instance Random CWchar
instance Random CSigAtomic
instance Random CLLong
instance Random CULLong
instance Random CIntPtr
instance Random CUIntPtr
instance Random CIntMax
instance Random CUIntMax
instance Random CBool
deriving instance Random CFloat
deriving instance Random CDouble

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

instance (Random a, Random b, Random c, Random d) => Random (a, b, c, d) where
  randomR (low, high) = first flat4 . randomR (nest low, nest high) where nest (a, b, c, d) = (a, (b, c, d))
  random = first flat4 . random

flat4 :: (a, (b, c, d)) -> (a, b, c, d)
flat4 (a, (b, c, d)) = (a, b, c, d)

instance (Random a, Random b, Random c, Random d, Random e) => Random (a, b, c, d, e) where
  randomR (low, high) = first flat5 . randomR (nest low, nest high) where nest (a, b, c, d, e) = (a, (b, c, d, e))
  random = first flat5 . random

flat5 :: (a, (b, c, d, e)) -> (a, b, c, d, e)
flat5 (a, (b, c, d, e)) = (a, b, c, d, e)

instance (Random a, Random b, Random c, Random d, Random e, Random f) => Random (a, b, c, d, e, f) where
  randomR (low, high) = first flat6 . randomR (nest low, nest high) where nest (a, b, c, d, e, f) = (a, (b, c, d, e, f))
  random = first flat6 . random

flat6 :: (a, (b, c, d, e, f)) -> (a, b, c, d, e, f)
flat6 (a, (b, c, d, e, f)) = (a, b, c, d, e, f)

instance (Random a, Random b, Random c, Random d, Random e, Random f, Random g) => Random (a, b, c, d, e, f, g) where
  randomR (low, high) = first flat7 . randomR (nest low, nest high) where nest (a, b, c, d, e, f, g) = (a, (b, c, d, e, f, g))
  random = first flat7 . random

flat7 :: (a, (b, c, d, e, f, g)) -> (a, b, c, d, e, f, g)
flat7 (a, (b, c, d, e, f, g)) = (a, b, c, d, e, f, g)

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
