-- | The class of monads with continuations, and its transformer.
module Control.Monad.Cont (module Exports) where

import Control.Monad as Exports
import Control.Monad.Cont.Class as Exports
import Control.Monad.Trans as Exports
import Control.Monad.Trans.Cont as Exports
  (Cont, ContT (..), cont, mapCont, mapContT, runCont, withCont, withContT)
