-- | Transactions on shared memory.
module Control.Monad.STM (STM, atomically, retry, orElse, check, throwSTM, catchSTM) where

import Control.Exception (NonTermination (..), throw)
import Control.Monad (unless)
import Control.Monad.Fix (MonadFix (..))
import Data.IORef
import GHC.Conc
import System.IO.Unsafe (unsafeInterleaveIO)

-- | Retries unless the condition holds.
check :: Bool -> STM ()
check condition = unless condition retry

instance MonadFix STM where
  mfix f = do
    knot <- unsafeIOToSTM (newIORef (throw NonTermination))
    result <- unsafeIOToSTM (unsafeInterleaveIO (readIORef knot)) >>= f
    result <$ unsafeIOToSTM (writeIORef knot result)
