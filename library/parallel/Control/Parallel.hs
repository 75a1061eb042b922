-- | The two primitives of parallel evaluation.
module Control.Parallel (par, pseq) where

import GHC.Conc (par, pseq)
