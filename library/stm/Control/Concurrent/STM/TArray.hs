-- | Arrays for transactions, used through "Data.Array.MArray".
module Control.Concurrent.STM.TArray (TArray) where

import Control.Monad (replicateM)
import Data.Array.Base
import GHC.Arr (Array)
import GHC.Conc

-- | Each element is a variable, so transactions on different elements do not conflict.
newtype TArray i e = TArray (Array i (TVar e))
  deriving (Eq)

instance MArray TArray e STM where
  getBounds (TArray vars) = pure (bounds vars)
  getNumElements (TArray vars) = pure (numElements vars)
  newArray limits x = TArray . listArray limits <$> unsafeIOToSTM (replicateM (safeRangeSize limits) (newTVarIO x))
  unsafeRead (TArray vars) offset = readTVar (unsafeAt vars offset)
  unsafeWrite (TArray vars) offset = writeTVar (unsafeAt vars offset)
