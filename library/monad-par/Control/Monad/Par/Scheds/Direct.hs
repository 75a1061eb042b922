-- | The same monad as in "Control.Monad.Par.Scheds.Trace": there is one scheduler.
module Control.Monad.Par.Scheds.Direct (module Control.Monad.Par.Scheds.Trace) where

import Control.Monad.Par.Scheds.Trace
