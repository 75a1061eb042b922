{-# LANGUAGE MagicHash #-}

-- | Asking for a garbage collection.
module System.Mem (performGC, performMajorGC, performMinorGC) where

import GHC.IO
import GHC.Prim

-- | Each collects the whole heap now.
performGC, performMajorGC, performMinorGC :: IO ()
performGC = primitive_ performGC#
performMajorGC = performGC
performMinorGC = performGC
