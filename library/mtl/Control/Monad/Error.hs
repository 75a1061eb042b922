-- | The class of monads with errors, and its older transformer.
module Control.Monad.Error (module Exports) where

import Control.Monad as Exports
import Control.Monad.Error.Class as Exports hiding (liftEither)
import Control.Monad.Fix as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.Error as Exports (ErrorT (..), mapErrorT)
