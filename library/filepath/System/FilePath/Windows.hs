{-# LANGUAGE CPP #-}

-- | Windows file paths as text. Nothing here looks at the file system.
module System.FilePath.Windows
#include "Exports.inc"
  where

import Data.Bifunctor (first)
import Data.Char (isAscii, isLetter, toLower, toUpper)
import Data.Foldable (toList)
import Data.Function (on)
import Data.List (dropWhileEnd, isPrefixOf, isSuffixOf, stripPrefix)
import Data.List.Split (splitOn)
import System.Environment (getEnv)

#include "Common.inc"

-- | All that may stand between directories.
pathSeparators :: [Char]
pathSeparators = "\\/"

-- | What stands between the paths of a search path.
searchPathSeparator :: Char
searchPathSeparator = ';'

-- | The paths of a search path, which may be quoted.
splitSearchPath :: String -> [FilePath]
splitSearchPath = map unquoted . filter (not . null) . splitOn [searchPathSeparator]
  where
    unquoted ('"' : rest) | "\"" `isSuffixOf` rest = init rest
    unquoted path = path

-- | The drive, which is a letter, a server or a long form of either, and the rest.
splitDrive :: FilePath -> (FilePath, FilePath)
splitDrive path = splitAt (width (map toUpper (usualSeparators path))) path
  where
    width text
      | Just rest <- stripPrefix "\\\\?\\UNC\\" text = 8 + server rest
      | Just rest <- stripPrefix "\\\\?\\" text, startsWithLetter rest = 4 + width rest
      | Just rest <- stripPrefix "\\\\" text = 2 + server rest
      | startsWithLetter text = 2 + separators (drop 2 text)
      | otherwise = 0
    server text = case break isPathSeparator text of (name, rest) -> length name + separators rest
    separators = length . takeWhile isPathSeparator

startsWithLetter :: FilePath -> Bool
startsWithLetter (letter : ':' : _) = isAscii letter && isLetter letter
startsWithLetter _ = False

-- | A bare letter stands for the working folder of that drive.
needsFolder :: FilePath -> Bool
needsFolder drive = startsWithLetter drive && length drive == 2

normaliseDrive, foldCase :: FilePath -> FilePath
normaliseDrive drive = usualSeparators (if startsWithLetter drive then map toUpper drive else drive)
foldCase = map toLower

-- | Whether a file could have this path.
isValid :: FilePath -> Bool
isValid path = not (null path) && '\0' `notElem` path && makeValid path == path

-- | The nearest valid path.
makeValid :: FilePath -> FilePath
makeValid "" = "_"
makeValid path
  | hasDrive path && all isPathSeparator drive = take 2 drive ++ "drive"
  | isLong && not (hasTrailingPathSeparator drive) = makeValid (drive ++ pathSeparator : rest)
  | otherwise = joinDrive drive (concatMap unreserved (splitPath (map allowed rest)))
  where
    (drive, rest) = splitDrive path
    isLong = "\\\\?\\" `isPrefixOf` usualSeparators drive
    allowed c = if c < ' ' || c `elem` ":*?><|\"" then '_' else c
    unreserved part = case break (\c -> isExtSeparator c || isPathSeparator c) part of
      (base, more) | map toUpper (dropWhileEnd (== ' ') base) `elem` devices -> base ++ '_' : more
      _ -> part
    devices = words "CON PRN AUX NUL CLOCK$" ++ [port ++ [n] | port <- ["COM", "LPT"], n <- ['1' .. '9']]
