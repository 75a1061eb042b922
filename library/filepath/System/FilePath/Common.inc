-- What the paths of both systems share. The including module says what separators and drives are.

infixr 7 <.>, -<.>
infixr 5 </>

-- | What stands between directories, and before an extension.
pathSeparator, extSeparator :: Char
pathSeparator = head pathSeparators
extSeparator = '.'

-- | Tests for the separators.
isPathSeparator, isSearchPathSeparator, isExtSeparator :: Char -> Bool
isPathSeparator = (`elem` pathSeparators)
isSearchPathSeparator = (== searchPathSeparator)
isExtSeparator = (== extSeparator)

orCurrent :: FilePath -> FilePath
orCurrent path = if null path then "." else path

-- | The paths in @PATH@.
getSearchPath :: IO [FilePath]
getSearchPath = splitSearchPath <$> getEnv "PATH"

-- | Splits after the last character that passes a test.
splitAfterLast :: (Char -> Bool) -> String -> (String, String)
splitAfterLast test text = let front = dropWhileEnd (not . test) text in (front, drop (length front) text)

-- | The directory, which may be empty, and the file's name.
splitName :: FilePath -> (String, String)
splitName path = let (drive, rest) = splitDrive path in first (drive ++) (splitAfterLast isPathSeparator rest)

-- | Splits before the last dot of the file's name.
splitExtension :: FilePath -> (String, String)
splitExtension path = case splitAfterLast isExtSeparator name of
  ("", _) -> (path, "")
  (dotted, extension) -> (directory ++ init dotted, '.' : extension)
  where
    (directory, name) = splitName path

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
addExtension path extension = joinDrive (takeDrive path) (dropDrive path ++ withDot extension)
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
    (directory, name) = splitName path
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
splitFileName path = case splitName path of
  ("", name) -> ("./", name)
  parts -> parts

-- | The file's name.
takeFileName :: FilePath -> FilePath
takeFileName = snd . splitFileName

-- | Replaces the file's name.
replaceFileName :: FilePath -> String -> FilePath
replaceFileName path name = fst (splitName path) </> name

-- | The directory, with its trailing separator.
dropFileName :: FilePath -> FilePath
dropFileName = fst . splitFileName

-- | The file's name without its last extension.
takeBaseName :: FilePath -> String
takeBaseName = dropExtension . takeFileName

-- | Replaces the file's name but for its last extension.
replaceBaseName :: FilePath -> String -> FilePath
replaceBaseName path base = fst (splitName path) `joinDrive` (base <.> takeExtension path)

-- | The directory, without a trailing separator.
takeDirectory :: FilePath -> FilePath
takeDirectory = dropTrailingPathSeparator . dropFileName

-- | Moves the file's name to another directory.
replaceDirectory :: FilePath -> String -> FilePath
replaceDirectory path directory = directory `joinDrive` takeFileName path

-- | The second path inside the first, unless it starts with a separator or a drive.
combine, (</>) :: FilePath -> FilePath -> FilePath
combine directory path = if isRooted path then path else joinDrive directory path
(</>) = combine

-- | The parts of a path, each with the separators after it.
splitPath :: FilePath -> [FilePath]
splitPath path = [takeDrive path | hasDrive path] ++ parts (dropDrive path)
  where
    parts "" = []
    parts text = (name ++ separators) : parts rest
      where
        (name, afterName) = break isPathSeparator text
        (separators, rest) = span isPathSeparator afterName

isRooted :: FilePath -> Bool
isRooted path = any isPathSeparator (take 1 path) || hasDrive path

-- | '</>' over a list.
joinPath :: [FilePath] -> FilePath
joinPath = foldr combine ""

-- | The parts of a path, without separators but for the root.
splitDirectories :: FilePath -> [FilePath]
splitDirectories = map dropTrailingPathSeparator . splitPath

-- | Joins two paths, with a separator if the first lacks one.
joinDrive :: FilePath -> FilePath -> FilePath
joinDrive front back
  | null front || null back || needsFolder front && isDrive front = front ++ back
  | otherwise = addTrailingPathSeparator front ++ back

-- | The drive.
takeDrive :: FilePath -> FilePath
takeDrive = fst . splitDrive

-- | All but the drive.
dropDrive :: FilePath -> FilePath
dropDrive = snd . splitDrive

-- | Whether a path starts with a drive.
hasDrive :: FilePath -> Bool
hasDrive = not . null . takeDrive

-- | Whether a path means the same in every working folder, or not.
isAbsolute, isRelative :: FilePath -> Bool
isAbsolute path = hasDrive path && not (needsFolder (takeDrive path))
isRelative = not . isAbsolute

-- | Whether a path is only a drive.
isDrive :: FilePath -> Bool
isDrive path = hasDrive path && null (dropDrive path)

-- | Whether a path ends in a separator.
hasTrailingPathSeparator :: FilePath -> Bool
hasTrailingPathSeparator path = not (null path) && isPathSeparator (last path)

-- | Ends a path in a separator.
addTrailingPathSeparator :: FilePath -> FilePath
addTrailingPathSeparator path = if hasTrailingPathSeparator path then path else path ++ [pathSeparator]

-- | Removes trailing separators, unless they are all that the path or its drive has.
dropTrailingPathSeparator :: FilePath -> FilePath
dropTrailingPathSeparator path
  | isDrive path = path
  | all isPathSeparator path = take 1 (reverse path)
  | otherwise = dropWhileEnd isPathSeparator path

-- | Removes @./@ and repeated separators. @..@ stays, since links can give it any meaning.
normalise :: FilePath -> FilePath
normalise path = if namesDirectory then addTrailingPathSeparator cleaned else cleaned
  where
    (drive, rest) = splitDrive path
    cleaned = orCurrent (joinDrive (normaliseDrive drive) (joinPath (map usualSeparators (filter (/= ".") (splitDirectories rest)))))
    namesDirectory = not (needsFolder drive) && any hasTrailingPathSeparator (rest : toList (stripExtension "." rest))

usualSeparators :: String -> String
usualSeparators = map (\c -> if isPathSeparator c then pathSeparator else c)

-- | Whether two paths are the same when normalised.
equalFilePath :: FilePath -> FilePath -> Bool
equalFilePath = (==) `on` dropTrailingPathSeparator . foldCase . normalise

-- | The second path from the first, if it lies inside it, and otherwise unchanged.
makeRelative :: FilePath -> FilePath -> FilePath
makeRelative root path
  | equalFilePath root path = "."
  | anchor root /= anchor path = path
  | otherwise = go (unanchored root) (unanchored path)
  where
    anchor it = foldCase (usualSeparators (if hasDrive it then takeDrive it else filter isPathSeparator (take 1 it)))
    unanchored it = drop (length (anchor it)) it
    go "" rest = dropWhile isPathSeparator rest
    go outer rest = case (next outer, next rest) of
      ((a, outers), (b, rests)) -> if equalFilePath a b then go outers rests else path
    next = fmap (dropWhile isPathSeparator) . break isPathSeparator . dropWhile isPathSeparator
