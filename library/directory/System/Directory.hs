-- | Files and folders by name.
module System.Directory
  ( createDirectory, createDirectoryIfMissing, removeDirectory, removeDirectoryRecursive, removePathForcibly
  , renameDirectory, listDirectory, getDirectoryContents, getCurrentDirectory, setCurrentDirectory, withCurrentDirectory
  , getHomeDirectory, XdgDirectory (..), getXdgDirectory, getAppUserDataDirectory, getUserDocumentsDirectory
  , getTemporaryDirectory, removeFile, renameFile, renamePath, copyFile, getFileSize
  , canonicalizePath, makeAbsolute, makeRelativeToCurrentDirectory, doesPathExist, doesFileExist, doesDirectoryExist
  , findExecutable, findExecutables, findExecutablesInDirectories, findFile, findFiles, findFileWith, findFilesWith
  , exeExtension, createFileLink, createDirectoryLink, removeDirectoryLink, pathIsSymbolicLink, getSymbolicLinkTarget
  , Permissions, emptyPermissions, readable, writable, executable, searchable
  , setOwnerReadable, setOwnerWritable, setOwnerExecutable, setOwnerSearchable
  , getPermissions, setPermissions, copyPermissions, getAccessTime, getModificationTime
  , setAccessTime, setModificationTime, copyFileWithMetadata, isSymbolicLink, XdgDirectoryList (..), getXdgDirectoryList
  ) where

import Control.Exception
import Control.Monad
import Data.Bits
import qualified Data.ByteString.Lazy as Bytes
import Data.Maybe
import Data.Time.Clock
import Data.Time.Clock.POSIX
import Foreign.C (CInt, throwErrnoPathIfMinus1_)
import Foreign.Marshal.Array (withArray)
import GHC.Bytes
import GHC.IO.Exception
import GHC.IO.Handle.FD (withPath)
import GHC.IO.NativeString
import GHC.Ptr
import System.Environment
import System.FilePath
import System.IO
import System.IO.Error

type Name = Ptr ()

-- | Runs a system call on a path, and names the operation and the path in its failure.
call :: String -> FilePath -> (Name -> IO Int) -> IO Int
call operation path action = withPath operation path (withNativeString path (checked . action))

call_ :: String -> FilePath -> (Name -> IO Int) -> IO ()
call_ operation path = void . call operation path

-- | A call that stores a path.
callForPath :: String -> FilePath -> (Name -> Name -> Int -> IO Int) -> IO FilePath
callForPath operation path action = do
  buffer <- newPinnedBytes room
  withPinned buffer (\target -> call operation path (\name -> action name target room) >> peekNativeString target)
  where
    room = 4096

-- | Puts an operation in front of the place of a failure.
inside :: String -> IO a -> IO a
inside operation = modifyIOError (\e -> ioeSetLocation e (operation ++ ':' : ioeGetLocation e))

-- | @idler_path_status@ gives the constructor's number.
data Kind = File | Folder | Link
  deriving (Eq, Enum)

data Status = Status {kind :: Kind, size, mode, accessed, modified :: Int}

-- | The status of a file, or of what it links to.
statusOf :: Bool -> String -> FilePath -> IO Status
statusOf follow operation path = do
  fields <- newPinnedBytes 32
  number <- call place path (\name -> withPinned fields (pathStatus name (fromEnum follow)))
  Status (toEnum number) <$> readInt fields 0 <*> readInt fields 1 <*> readInt fields 2 <*> readInt fields 3
  where
    place = operation ++ if follow then ":getFileStatus" else ":getSymbolicLinkStatus"

existsAs :: (Kind -> Bool) -> FilePath -> IO Bool
existsAs test path = (test . kind <$> statusOf True "" path) `catchIOError` const (pure False)

-- | Whether there is anything, anything but a folder, or a folder at a path.
doesPathExist, doesFileExist, doesDirectoryExist :: FilePath -> IO Bool
doesPathExist = existsAs (const True)
doesFileExist = existsAs (/= Folder)
doesDirectoryExist = existsAs (== Folder)

-- | Makes a folder.
createDirectory :: FilePath -> IO ()
createDirectory path = call_ "createDirectory" path makeFolder

-- | Makes a folder unless it exists, and its parents too if asked.
createDirectoryIfMissing :: Bool -> FilePath -> IO ()
createDirectoryIfMissing parents path = unless (null path) $ attempt `catchIOError` \e ->
  if parents && isDoesNotExistError e && parent /= path
    then createDirectoryIfMissing True parent >> attempt
    else ioError e
  where
    parent = takeDirectory (dropTrailingPathSeparator path)
    attempt = createDirectory path `catchIOError` \e -> doesDirectoryExist path >>= (`unless` ioError e)

-- | Removes an empty folder, a file, or a link to a folder.
removeDirectory, removeFile, removeDirectoryLink :: FilePath -> IO ()
removeDirectory path = call_ "removeDirectory" path removeFolder
removeFile path = call_ "removeLink" path removeLink
removeDirectoryLink = inside "removeDirectoryLink" . removeFile

-- | Removes a folder with all that it holds. Links are removed, not followed.
removeDirectoryRecursive :: FilePath -> IO ()
removeDirectoryRecursive path = do
  status <- statusOf False "removeDirectoryRecursive" path
  when (kind status /= Folder) . withPath "removeDirectoryRecursive" path . failWith InappropriateType $
    if kind status == Link then "is a directory symbolic link" else "not a directory"
  inside "removeDirectoryRecursive" (removeTree (const (pure ())) path)

-- | Removes whatever is at a path, if anything is, whatever the permissions of its folders.
removePathForcibly :: FilePath -> IO ()
removePathForcibly path =
  inside "removePathForcibly" (removeTree open path) `catchIOError` \e -> unless (isDoesNotExistError e) (ioError e)
  where
    open folder = void (tryIOError (changeMode "removePathForcibly" folder (.|. 0o700)))

removeTree :: (FilePath -> IO ()) -> FilePath -> IO ()
removeTree prepare path = do
  status <- statusOf False "removePathRecursive" path
  if kind status == Folder
    then prepare path >> listDirectory path >>= mapM_ (removeTree prepare . (path </>)) >> removeDirectory path
    else removeFile path

-- | Gives a folder, a file, or either a new name.
renameDirectory, renameFile, renamePath :: FilePath -> FilePath -> IO ()
renameDirectory old new = do
  status <- statusOf True "renameDirectory" old
  when (kind status /= Folder) (withPath "renameDirectory" old (failWith InappropriateType "not a directory"))
  inside "renameDirectory" (renamePath old new)
renameFile old new = do
  forM_ [old, new] $ \path -> do
    status <- tryIOError (statusOf False "renameFile" path)
    when (fmap kind status == Right Folder) (withPath "renameFile" path (failWith InappropriateType "is a directory"))
  inside "renameFile" (renamePath old new)
renamePath old new = withNativeString new (\target -> call_ "renamePath:rename" old (`rename` target))

-- | The names in a folder, without and with @.@ and @..@.
listDirectory, getDirectoryContents :: FilePath -> IO [FilePath]
listDirectory = fmap (filter (`notElem` [".", ".."])) . getDirectoryContents
getDirectoryContents path = bracket (call "getDirectoryContents:openDirStream" path openFolder) closeFolder entries
  where
    entries stream = do
      name <- nextEntry stream
      if name == nullPtr then pure [] else liftM2 (:) (peekNativeString name) (entries stream)

-- | The working folder.
getCurrentDirectory :: IO FilePath
getCurrentDirectory = callForPath "getCurrentDirectory" "." realPath

-- | Changes the working folder.
setCurrentDirectory :: FilePath -> IO ()
setCurrentDirectory path = call_ "changeWorkingDirectory" path changeFolder

-- | Runs an action in another working folder.
withCurrentDirectory :: FilePath -> IO a -> IO a
withCurrentDirectory path action =
  bracket getCurrentDirectory setCurrentDirectory (const (setCurrentDirectory path >> action))

-- | The folders that the environment names.
getHomeDirectory, getUserDocumentsDirectory, getTemporaryDirectory :: IO FilePath
getHomeDirectory = inside "getHomeDirectory" (getEnv "HOME")
getUserDocumentsDirectory = getHomeDirectory
getTemporaryDirectory = fromMaybe "/tmp" <$> lookupEnv "TMPDIR"

-- | The hidden folder of an application in the home folder.
getAppUserDataDirectory :: FilePath -> IO FilePath
getAppUserDataDirectory name = (</> '.' : name) <$> getHomeDirectory

-- | The folders of the XDG specification.
data XdgDirectory = XdgData | XdgConfig | XdgCache
  deriving (Eq, Ord, Enum, Bounded, Read, Show)

-- | A path under one of those folders.
getXdgDirectory :: XdgDirectory -> FilePath -> IO FilePath
getXdgDirectory folder path = do
  named <- mfilter isAbsolute <$> lookupEnv variable
  normalise . (</> path) <$> maybe ((</> usual) <$> getHomeDirectory) pure named
  where
    (variable, usual) = case folder of
      XdgData -> ("XDG_DATA_HOME", ".local/share")
      XdgConfig -> ("XDG_CONFIG_HOME", ".config")
      XdgCache -> ("XDG_CACHE_HOME", ".cache")

-- | The search paths of the XDG specification.
data XdgDirectoryList = XdgDataDirs | XdgConfigDirs
  deriving (Eq, Ord, Enum, Bounded, Read, Show)

-- | The folders of one of those paths.
getXdgDirectoryList :: XdgDirectoryList -> IO [FilePath]
getXdgDirectoryList XdgDataDirs = maybe ["/usr/local/share/", "/usr/share/"] splitSearchPath <$> lookupEnv "XDG_DATA_DIRS"
getXdgDirectoryList XdgConfigDirs = maybe ["/etc/xdg"] splitSearchPath <$> lookupEnv "XDG_CONFIG_DIRS"

-- | 'copyFile' that keeps the times too.
copyFileWithMetadata :: FilePath -> FilePath -> IO ()
copyFileWithMetadata source target = inside "copyFileWithMetadata" $ do
  status <- statusOf True "copyFile" source
  copyFile source target
  setTimes "setFileTimes" target (map (Just . moment) [accessed status, modified status])

-- | Copies a file and its permissions. The target is replaced in one step.
copyFile :: FilePath -> FilePath -> IO ()
copyFile source target = inside "copyFile" $ bracketOnError create discard $ \(temporary, output) -> do
  withBinaryFile source ReadMode (Bytes.hGetContents >=> Bytes.hPut output)
  hClose output
  copyPermissions source temporary
  renameFile temporary target
  where
    create = openBinaryTempFile (takeDirectory target) ".copyFile.tmp"
    discard (temporary, output) = tryIOError (hClose output) >> removeFile temporary

-- | A file's size in bytes.
getFileSize :: FilePath -> IO Integer
getFileSize = fmap (toInteger . size) . statusOf True "getFileSize"

-- | An absolute path without links, as far as it exists; just an absolute path; a path from the working folder.
canonicalizePath, makeAbsolute, makeRelativeToCurrentDirectory :: FilePath -> IO FilePath
canonicalizePath = makeAbsolute >=> fmap snd . resolve (64 :: Int)
  where
    -- A link is followed even if it leads nowhere. They are counted, since they may form a ring.
    resolve links written = existing `catchIOError` \e -> do
      when (takeDirectory path == path) (ioError e)
      (left, folder) <- resolve links (takeDirectory path)
      let entry = folder </> takeFileName path
      link <- tryIOError (getSymbolicLinkTarget entry)
      case link of
        Right target | left > 0 -> resolve (left - 1) (normalise (folder </> target))
        _ -> pure (left, entry)
      where
        path = dropTrailingPathSeparator written
        existing = (,) links <$> callForPath "canonicalizePath" path realPath
makeAbsolute path = trailing . normalise <$> if isAbsolute path then pure path else (</> path) <$> getCurrentDirectory
  where
    trailing = if hasTrailingPathSeparator path then addTrailingPathSeparator else dropTrailingPathSeparator
makeRelativeToCurrentDirectory path = (`makeRelative` path) <$> getCurrentDirectory

-- | The first program of that name on the search path.
findExecutable :: String -> IO (Maybe FilePath)
findExecutable = fmap listToMaybe . findExecutables

-- | Every program of that name on the search path.
findExecutables :: String -> IO [FilePath]
findExecutables name = getEnv "PATH" >>= \folders -> findExecutablesInDirectories (splitSearchPath folders) name

-- | Every program, or every file, of that name in those folders.
findExecutablesInDirectories, findFiles :: [FilePath] -> String -> IO [FilePath]
findExecutablesInDirectories = findFilesWith (fmap executable . getPermissions)
findFiles = findFilesWith (const (pure True))

-- | The first file of that name in those folders.
findFile :: [FilePath] -> String -> IO (Maybe FilePath)
findFile = findFileWith (const (pure True))

-- | The first such file that passes a test.
findFileWith :: (FilePath -> IO Bool) -> [FilePath] -> String -> IO (Maybe FilePath)
findFileWith test folders = foldr attempt (pure Nothing) . candidates folders
  where
    attempt path others = accepts test path >>= \found -> if found then pure (Just path) else others

-- | Every such file that passes a test.
findFilesWith :: (FilePath -> IO Bool) -> [FilePath] -> String -> IO [FilePath]
findFilesWith test folders = filterM (accepts test) . candidates folders

candidates :: [FilePath] -> String -> [FilePath]
candidates folders name = if isAbsolute name then [name] else map (</> name) folders

accepts :: (FilePath -> IO Bool) -> FilePath -> IO Bool
accepts test path = doesFileExist path >>= \found -> if found then test path else pure False

-- | What the names of programs end in.
exeExtension :: String
exeExtension = ""

-- | Makes a symbolic link: its target, then its own path.
createFileLink, createDirectoryLink :: FilePath -> FilePath -> IO ()
createFileLink target path = withNativeString target (call_ "createSymbolicLink" path . makeLink)
createDirectoryLink = createFileLink

-- | Whether a path is a symbolic link.
pathIsSymbolicLink, isSymbolicLink :: FilePath -> IO Bool
isSymbolicLink = pathIsSymbolicLink
pathIsSymbolicLink = fmap ((== Link) . kind) . statusOf False "pathIsSymbolicLink"

-- | Where a symbolic link points.
getSymbolicLinkTarget :: FilePath -> IO FilePath
getSymbolicLinkTarget path = callForPath "getSymbolicLinkTarget:readSymbolicLink" path readLink

-- | What this user may do with a file or a folder.
data Permissions = Permissions {readable, writable, executable, searchable :: Bool}
  deriving (Eq, Ord, Read, Show)

-- | Nothing at all.
emptyPermissions :: Permissions
emptyPermissions = Permissions False False False False

-- | Each changes one permission.
setOwnerReadable, setOwnerWritable, setOwnerExecutable, setOwnerSearchable :: Bool -> Permissions -> Permissions
setOwnerReadable allowed permissions = permissions {readable = allowed}
setOwnerWritable allowed permissions = permissions {writable = allowed}
setOwnerExecutable allowed permissions = permissions {executable = allowed}
setOwnerSearchable allowed permissions = permissions {searchable = allowed}

-- | What this user may do with a path.
getPermissions :: FilePath -> IO Permissions
getPermissions path = do
  isFolder <- (== Folder) . kind <$> statusOf True "getPermissions" path
  let may wanted = withNativeString path (\name -> (== 0) <$> access name wanted)
  mayEnter <- may 1
  Permissions <$> may 4 <*> may 2 <*> pure (mayEnter && not isFolder) <*> pure (mayEnter && isFolder)

-- | Sets what the owner may do with a path.
setPermissions :: FilePath -> Permissions -> IO ()
setPermissions path (Permissions r w x s) = changeMode "setPermissions" path (\old -> old .&. 0o7077 .|. owner)
  where
    owner = sum [flag | (True, flag) <- [(r, 0o400), (w, 0o200), (x || s, 0o100)]]

-- | Gives the second path the permissions of the first.
copyPermissions :: FilePath -> FilePath -> IO ()
copyPermissions source target =
  statusOf True "copyPermissions" source >>= changeMode "copyPermissions" target . const . mode

changeMode :: String -> FilePath -> (Int -> Int) -> IO ()
changeMode operation path change =
  statusOf True operation path >>= \old -> call_ operation path (`setMode` change (mode old))

-- | When a file was last read, and last written.
getAccessTime, getModificationTime :: FilePath -> IO UTCTime
getAccessTime = fmap (moment . accessed) . statusOf True "getAccessTime"
getModificationTime = fmap (moment . modified) . statusOf True "getModificationTime"

-- | Each changes one time of a file.
setAccessTime, setModificationTime :: FilePath -> UTCTime -> IO ()
setAccessTime path time = setTimes "setAccessTime:setFileTimes" path [Just time, Nothing]
setModificationTime path time = setTimes "setModificationTime:setFileTimes" path [Nothing, Just time]

setTimes :: String -> FilePath -> [Maybe UTCTime] -> IO ()
setTimes operation path times = withNativeString path $ \name -> withArray (concatMap (maybe omitted parts) times) $ \fields ->
  throwErrnoPathIfMinus1_ operation path (changeTimes fromWorkingFolder name fields 0)
  where
    parts time = case floor (1000000000 * utcTimeToPOSIXSeconds time) `divMod` (1000000000 :: Integer) of
      (seconds, nanoseconds) -> map fromInteger [seconds, nanoseconds]
    omitted = [0, bit 30 - 2]
    fromWorkingFolder = -100

moment :: Int -> UTCTime
moment nanoseconds = posixSecondsToUTCTime (fromIntegral nanoseconds / 1000000000)

foreign import ccall unsafe "idler_path_status" pathStatus :: Name -> Int -> Ptr () -> IO Int
foreign import ccall unsafe "idler_make_folder" makeFolder :: Name -> IO Int
foreign import ccall unsafe "idler_remove_folder" removeFolder :: Name -> IO Int
foreign import ccall unsafe "idler_change_folder" changeFolder :: Name -> IO Int
foreign import ccall unsafe "idler_remove_link" removeLink :: Name -> IO Int
foreign import ccall unsafe "idler_make_link" makeLink :: Name -> Name -> IO Int
foreign import ccall unsafe "idler_rename" rename :: Name -> Name -> IO Int
foreign import ccall unsafe "idler_read_link" readLink :: Name -> Name -> Int -> IO Int
foreign import ccall unsafe "idler_real_path" realPath :: Name -> Name -> Int -> IO Int
foreign import ccall unsafe "idler_access" access :: Name -> Int -> IO Int
foreign import ccall unsafe "idler_set_mode" setMode :: Name -> Int -> IO Int
foreign import ccall unsafe "idler_open_folder" openFolder :: Name -> IO Int
foreign import ccall unsafe "idler_next_entry" nextEntry :: Int -> IO Name
foreign import ccall unsafe "closedir" closeFolder :: Int -> IO ()
foreign import ccall unsafe "utimensat" changeTimes :: CInt -> Name -> Ptr Int -> CInt -> IO CInt
