{-# LANGUAGE NoImplicitPrelude #-}

-- | The monad of local mutable state.
module Control.Monad.ST (ST, runST, fixST, RealWorld, stToIO) where

import Control.Monad.Fix
import GHC.IO
import GHC.Prim
import GHC.ST

-- | Gives a computation its own result, which it must not evaluate.
fixST :: (a -> ST s a) -> ST s a
fixST = mfix
