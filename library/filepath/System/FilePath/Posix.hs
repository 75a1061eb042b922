{-# LANGUAGE CPP #-}

-- | POSIX file paths as text. Nothing here looks at the file system.
module System.FilePath.Posix
#include "Exports.inc"
  where

import Data.Bifunctor (first)
import Data.Foldable (toList)
import Data.Function (on)
import Data.List (dropWhileEnd, isPrefixOf, isSuffixOf, stripPrefix)
import Data.List.Split (splitOn)
import System.Environment (getEnv)

#include "Common.inc"

-- | All that may stand between directories.
pathSeparators :: [Char]
pathSeparators = "/"

-- | What stands between the paths of a search path.
searchPathSeparator :: Char
searchPathSeparator = ':'

-- | The paths of a search path. An empty one means the current directory.
splitSearchPath :: String -> [FilePath]
splitSearchPath = map orCurrent . splitOn [searchPathSeparator]

-- | The drive, which is the leading separators, and the rest.
splitDrive :: FilePath -> (FilePath, FilePath)
splitDrive = span isPathSeparator

needsFolder :: FilePath -> Bool
needsFolder = const False

normaliseDrive, foldCase :: FilePath -> FilePath
normaliseDrive = take 1
foldCase = id

-- | Whether a file could have this path.
isValid :: FilePath -> Bool
isValid path = not (null path) && '\0' `notElem` path

-- | The nearest valid path.
makeValid :: FilePath -> FilePath
makeValid "" = "_"
makeValid path = map (\c -> if c == '\0' then '_' else c) path
