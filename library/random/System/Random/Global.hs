-- | The generator that a whole program shares.
module System.Random.Global (initStdGen, sharedStdGen) where

import Control.Monad.IO.Class (MonadIO (..))
import Data.IORef (IORef, newIORef)
import System.IO.Unsafe (unsafePerformIO)
import System.Random.Internal (StdGen (..))
import System.Random.SplitMix (initSMGen)

-- | A generator that the operating system seeds.
initStdGen :: MonadIO m => m StdGen
initStdGen = liftIO (StdGen <$> initSMGen)

-- | It starts from a different seed in each run.
sharedStdGen :: IORef StdGen
sharedStdGen = unsafePerformIO (initStdGen >>= newIORef)
{-# NOINLINE sharedStdGen #-}
