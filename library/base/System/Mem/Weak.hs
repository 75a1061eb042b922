-- | Pointers that keep nothing alive, and finalizers.
module System.Mem.Weak (Weak, mkWeak, deRefWeak, finalize, mkWeakPtr, addFinalizer, mkWeakPair) where

import Control.Monad (void)
import GHC.Weak

-- | A weak pointer whose value is its key.
mkWeakPtr :: k -> Maybe (IO ()) -> IO (Weak k)
mkWeakPtr key = mkWeak key key

-- | Has an action run after a value has died. The optimiser may copy plain data, which then dies early.
addFinalizer :: key -> IO () -> IO ()
addFinalizer key = void . mkWeakPtr key . Just

-- | A weak pointer to both the key and the value.
mkWeakPair :: k -> v -> Maybe (IO ()) -> IO (Weak (k, v))
mkWeakPair key value = mkWeak key (key, value)
