{-# LANGUAGE NoImplicitPrelude #-}

-- | The standard streams.
module GHC.IO.StdHandles (stdin, stdout, stderr) where

import GHC.Base
import GHC.Conc.Steps
import GHC.IO
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Types
import GHC.IO.IOMode

standard :: String -> Int -> IOMode -> Handle
standard name descriptor mode = unsafePerformIO $ unobserved $ do
  settings <- textSettings =<< if descriptor == 2 then pure NoBuffering else defaultBuffering descriptor
  newHandle name descriptor mode settings (pure ())
{-# NOINLINE standard #-}

-- | Standard input, output and error.
stdin, stdout, stderr :: Handle
stdin = standard "<stdin>" 0 ReadMode
stdout = standard "<stdout>" 1 WriteMode
stderr = standard "<stderr>" 2 WriteMode
{-# NOINLINE stdin #-}
{-# NOINLINE stdout #-}
{-# NOINLINE stderr #-}
