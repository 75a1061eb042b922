-- | File paths of this platform.
module System.FilePath (module System.FilePath.Posix) where

import System.FilePath.Posix
