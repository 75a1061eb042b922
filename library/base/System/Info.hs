-- | The system that the program runs on.
module System.Info (os, arch, compilerName, compilerVersion, fullCompilerVersion) where

import Data.Version

-- | The operating system, the processor's architecture, and the compiler.
os, arch, compilerName :: String
os = "linux"
arch = "x86_64"
compilerName = "idler"

-- | The version of GHC whose language and libraries are followed, without and with its patch level.
compilerVersion, fullCompilerVersion :: Version
compilerVersion = makeVersion [9, 0]
fullCompilerVersion = makeVersion [9, 0, 2]
