-- | All that idler has of the package unix.
module System.Posix (module Posix) where

import System.Posix.Directory as Posix
import System.Posix.Env as Posix
import System.Posix.Files as Posix
import System.Posix.Process as Posix
import System.Posix.Types as Posix
