-- | Transactions, and the structures that they share.
module Control.Concurrent.STM (module Export) where

import Control.Concurrent.STM.TArray as Export
import Control.Concurrent.STM.TBQueue as Export
import Control.Concurrent.STM.TChan as Export
import Control.Concurrent.STM.TMVar as Export
import Control.Concurrent.STM.TQueue as Export
import Control.Concurrent.STM.TVar as Export
import Control.Monad.STM as Export
