-- | The classes for an environment, output and a state, and the transformer that takes each step apart at once.
module Control.Monad.RWS.Strict (module Exports) where

import Control.Monad as Exports
import Control.Monad.Fix as Exports
import Control.Monad.RWS.Class as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.RWS.Strict as Exports
  (RWS, RWST (..), evalRWS, evalRWST, execRWS, execRWST, mapRWS, mapRWST, runRWS, rws, withRWS, withRWST)
import Data.Monoid as Exports
