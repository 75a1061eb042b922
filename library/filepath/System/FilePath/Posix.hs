-- | POSIX file paths as text. Nothing here looks at the file system.
module System.FilePath.Posix
  ( FilePath, pathSeparator, pathSeparators, isPathSeparator, searchPathSeparator, isSearchPathSeparator
  , extSeparator, isExtSeparator, splitSearchPath, getSearchPath
    -- * Extensions
  , splitExtension, takeExtension, replaceExtension, (-<.>), dropExtension, addExtension, hasExtension, (<.>)
  , splitExtensions, dropExtensions, takeExtensions, replaceExtensions, isExtensionOf, stripExtension
    -- * Files and directories
  , splitFileName, takeFileName, replaceFileName, dropFileName, takeBaseName, replaceBaseName
  , takeDirectory, replaceDirectory, combine, (</>), splitPath, joinPath, splitDirectories
    -- * The root
  , splitDrive, joinDrive, takeDrive, hasDrive, dropDrive, isDrive
    -- * Whole paths
  , hasTrailingPathSeparator, addTrailingPathSeparator, dropTrailingPathSeparator
  , normalise, equalFilePath, makeRelative, isRelative, isAbsolute, isValid, makeValid
  ) where

import Data.List (dropWhileEnd, isPrefixOf, isSuffixOf, stripPrefix)
import Data.List.Split (splitOn)
import System.Environment (getEnv)

infixr 7 <.>, -<.>
infixr 5 </>

-- | What stands between directories, between the paths of a search path, and before an extension.
pathSeparator, searchPathSeparator, extSeparator :: Char
pathSeparator = '/'
searchPathSeparator = ':'
extSeparator = '.'

-- | All that may stand between directories.
pathSeparators :: [Char]
pathSeparators = [pathSeparator]

-- | Tests for the separators.
isPathSeparator, isSearchPathSeparator, isExtSeparator :: Char -> Bool
isPathSeparator = (== pathSeparator)
isSearchPathSeparator = (== searchPathSeparator)
isExtSeparator = (== extSeparator)

-- | The paths of a search path. An empty one means the current directory.
splitSearchPath :: String -> [FilePath]
splitSearchPath = map orCurrent . splitOn [searchPathSeparator]

orCurrent :: FilePath -> FilePath
orCurrent path = if null path then "." else path

-- | The paths in @PATH@.
getSearchPath :: IO [FilePath]
getSearchPath = splitSearchPath <$> getEnv "PATH"

-- | Splits after the last occurrence of a character.
splitAfterLast :: Char -> String -> (String, String)
splitAfterLast c text = let front = dropWhileEnd (/= c) text in (front, drop (length front) text)

-- | Splits before the last dot of the file's name.
splitExtension :: FilePath -> (String, String)
splitExtension path = case splitAfterLast '.' name of
  ("", _) -> (path, "")
  (dotted, extension) -> (directory ++ init dotted, '.' : extension)
  where
    (directory, name) = splitAfterLast '/' path

-- | The last extension, with its dot.
takeExtension :: FilePath -> String
takeExtension = snd . splitExtension

-- | All but the last extension.
dropExtension :: FilePath -> FilePath
dropExtension = fst . splitExtension

-- | Replaces the last extension.
replaceExtension, (-<.>) :: FilePath -> String -> FilePath
replaceExtension = addExtension . dropExtension
(-<.>) = replaceExtension

-- | Adds an extension, whose dot may be left out.
addExtension, (<.>) :: FilePath -> String -> FilePath
addExtension path extension = path ++ withDot extension
(<.>) = addExtension

withDot :: String -> String
withDot extension = if null extension || "." `isPrefixOf` extension then extension else '.' : extension

-- | Whether the file's name has a dot.
hasExtension :: FilePath -> Bool
hasExtension = elem '.' . takeFileName

-- | Splits before the first dot of the file's name.
splitExtensions :: FilePath -> (FilePath, String)
splitExtensions path = (directory ++ base, extensions)
  where
    (directory, name) = splitAfterLast '/' path
    (base, extensions) = break isExtSeparator name

-- | All but the extensions.
dropExtensions :: FilePath -> FilePath
dropExtensions = fst . splitExtensions

-- | All extensions.
takeExtensions :: FilePath -> String
takeExtensions = snd . splitExtensions

-- | Replaces all extensions.
replaceExtensions :: FilePath -> String -> FilePath
replaceExtensions = addExtension . dropExtensions

-- | Whether a path ends in these extensions.
isExtensionOf :: String -> FilePath -> Bool
isExtensionOf extension path = withDot (orCurrent extension) `isSuffixOf` takeExtensions path

-- | Removes these extensions, if the path ends in them.
stripExtension :: String -> FilePath -> Maybe FilePath
stripExtension extension = fmap reverse . stripPrefix (reverse (withDot extension)) . reverse

-- | The directory, which is @./@ if there is none, and the file's name.
splitFileName :: FilePath -> (String, String)
splitFileName path = case splitAfterLast '/' path of
  ("", name) -> ("./", name)
  parts -> parts

-- | The file's name.
takeFileName :: FilePath -> FilePath
takeFileName = snd . splitFileName

-- | Replaces the file's name.
replaceFileName :: FilePath -> String -> FilePath
replaceFileName path name = fst (splitAfterLast '/' path) </> name

-- | The directory, with its trailing separator.
dropFileName :: FilePath -> FilePath
dropFileName = fst . splitFileName

-- | The file's name without its last extension.
takeBaseName :: FilePath -> String
takeBaseName = dropExtension . takeFileName

-- | Replaces the file's name but for its last extension.
replaceBaseName :: FilePath -> String -> FilePath
replaceBaseName path base = fst (splitAfterLast '/' path) `joinDrive` (base <.> takeExtension path)

-- | The directory, without a trailing separator.
takeDirectory :: FilePath -> FilePath
takeDirectory = dropTrailingPathSeparator . dropFileName

-- | Moves the file's name to another directory.
replaceDirectory :: FilePath -> String -> FilePath
replaceDirectory path directory = directory `joinDrive` takeFileName path

-- | The second path inside the first, unless it is absolute.
combine, (</>) :: FilePath -> FilePath -> FilePath
combine directory path = if isAbsolute path then path else joinDrive directory path
(</>) = combine

-- | The parts of a path, each with the separators after it.
splitPath :: FilePath -> [FilePath]
splitPath "" = []
splitPath path = (name ++ separators) : splitPath rest
  where
    (name, afterName) = break isPathSeparator path
    (separators, rest) = span isPathSeparator afterName

-- | '</>' over a list.
joinPath :: [FilePath] -> FilePath
joinPath = foldr combine ""

-- | The parts of a path, without separators but for the root.
splitDirectories :: FilePath -> [FilePath]
splitDirectories = map dropTrailingPathSeparator . splitPath

-- | The leading separators, and the rest.
splitDrive :: FilePath -> (FilePath, FilePath)
splitDrive = span isPathSeparator

-- | Joins two paths, with a separator if the first lacks one.
joinDrive :: FilePath -> FilePath -> FilePath
joinDrive first second
  | null first || null second = first ++ second
  | otherwise = addTrailingPathSeparator first ++ second

-- | The leading separators.
takeDrive :: FilePath -> FilePath
takeDrive = fst . splitDrive

-- | All but the leading separators.
dropDrive :: FilePath -> FilePath
dropDrive = snd . splitDrive

-- | Whether a path starts at the root.
hasDrive, isAbsolute :: FilePath -> Bool
hasDrive = isPrefixOf "/"
isAbsolute = hasDrive

-- | Whether a path does not start at the root.
isRelative :: FilePath -> Bool
isRelative = not . isAbsolute

-- | Whether a path is the root.
isDrive :: FilePath -> Bool
isDrive path = hasDrive path && null (dropDrive path)

-- | Whether a path ends in a separator.
hasTrailingPathSeparator :: FilePath -> Bool
hasTrailingPathSeparator = isSuffixOf "/"

-- | Ends a path in a separator.
addTrailingPathSeparator :: FilePath -> FilePath
addTrailingPathSeparator path = if hasTrailingPathSeparator path then path else path ++ "/"

-- | Removes trailing separators, unless the path is the root.
dropTrailingPathSeparator :: FilePath -> FilePath
dropTrailingPathSeparator path = if isDrive path then path else dropWhileEnd isPathSeparator path

-- | Removes @./@ and repeated separators. @..@ stays, since links can give it any meaning.
normalise :: FilePath -> FilePath
normalise path = if namesDirectory then addTrailingPathSeparator cleaned else cleaned
  where
    (root, relative) = splitDrive path
    cleaned = orCurrent (take 1 root ++ joinPath (filter (/= ".") (splitDirectories relative)))
    namesDirectory = any (`isSuffixOf` relative) ["/", "/."]

-- | Whether two paths are the same when normalised.
equalFilePath :: FilePath -> FilePath -> Bool
equalFilePath a b = dropTrailingPathSeparator (normalise a) == dropTrailingPathSeparator (normalise b)

-- | The second path from the first, if it lies inside it, and otherwise unchanged.
makeRelative :: FilePath -> FilePath -> FilePath
makeRelative root path
  | equalFilePath root path = "."
  | takeDrive root /= takeDrive path = path
  | otherwise = go (splitPath (dropDrive root)) (splitPath (dropDrive path))
  where
    go [] rest = concat rest
    go (outer : roots) rest
      | equalFilePath outer (concat (take 1 rest)) = go roots (drop 1 rest)
      | otherwise = path

-- | Whether a file could have this path.
isValid :: FilePath -> Bool
isValid path = not (null path) && '\0' `notElem` path

-- | The nearest valid path.
makeValid :: FilePath -> FilePath
makeValid "" = "_"
makeValid path = map (\c -> if c == '\0' then '_' else c) path
