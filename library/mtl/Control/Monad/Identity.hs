-- | The monad and the transformer that add nothing.
module Control.Monad.Identity (module Exports) where

import Control.Monad as Exports
import Control.Monad.Fix as Exports
import Control.Monad.Trans.Identity as Exports
import Data.Functor.Identity as Exports
