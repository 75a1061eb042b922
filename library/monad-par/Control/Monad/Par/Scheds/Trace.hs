-- | The Par monad, with operations that are not overloaded.
module Control.Monad.Par.Scheds.Trace (module Control.Monad.Par.Internal) where

import Control.Monad.Par.Internal hiding (unsafeParIO)
