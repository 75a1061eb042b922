{-# LANGUAGE MagicHash #-}

-- | The functions that the optimiser knows.
module GHC.Magic (inline, noinline, lazy, oneShot, runRW#) where

import GHC.Exts
