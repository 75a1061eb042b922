-- | Deterministic parallelism as dataflow: tasks that talk through variables written once.
module Control.Monad.Par
  ( Par, runPar, runParIO, fork
  , IVar, new, newFull, newFull_, get, put, put_
  , spawn, spawn_, spawnP
  , module Control.Monad.Par.Combinator
  , NFData
  ) where

import Control.DeepSeq (NFData)
import Control.Monad.Par.Combinator
import Control.Monad.Par.Internal
