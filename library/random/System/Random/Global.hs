-- | The generator that a whole program shares.
module System.Random.Global (initStdGen, sharedStdGen) where

import Control.Monad.IO.Class (MonadIO (..))
import Data.IORef (IORef, newIORef)
import Foreign.Marshal.Alloc (alloca)
import Foreign.Ptr (Ptr)
import Foreign.Storable (peek, sizeOf)
import System.IO.Unsafe (unsafePerformIO)
import System.Random.Internal (StdGen, mkStdGen)

foreign import ccall unsafe "getentropy" fillWithEntropy :: Ptr Int -> Int -> IO ()

-- | A generator that the operating system seeds.
initStdGen :: MonadIO m => m StdGen
initStdGen = liftIO $ alloca $ \seed -> fillWithEntropy seed (sizeOf (0 :: Int)) >> mkStdGen <$> peek seed

-- | It starts from a different seed in each run.
sharedStdGen :: IORef StdGen
sharedStdGen = unsafePerformIO (initStdGen >>= newIORef)
{-# NOINLINE sharedStdGen #-}
