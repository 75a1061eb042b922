-- | Running other programs to their end.
module System.Cmd (system, rawSystem) where

import System.Process
