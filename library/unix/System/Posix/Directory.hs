-- | Folders.
module System.Posix.Directory
  ( DirStream, openDirStream, readDirStream, closeDirStream, createDirectory, removeDirectory
  , getWorkingDirectory, changeWorkingDirectory
  ) where

import Data.IORef
import Data.Maybe (fromMaybe, listToMaybe)
import Foreign.C
import System.Directory (getCurrentDirectory, getDirectoryContents, removeDirectory, setCurrentDirectory)
import System.Posix.Types

-- | The names that are left, of those that a folder held when it was opened.
newtype DirStream = DirStream (IORef [FilePath])

openDirStream :: FilePath -> IO DirStream
openDirStream path = getDirectoryContents path >>= fmap DirStream . newIORef

-- | The next name, or the empty one at the end.
readDirStream :: DirStream -> IO FilePath
readDirStream (DirStream left) = atomicModifyIORef' left (\names -> (drop 1 names, fromMaybe "" (listToMaybe names)))

closeDirStream :: DirStream -> IO ()
closeDirStream (DirStream left) = writeIORef left []

createDirectory :: FilePath -> FileMode -> IO ()
createDirectory path mode = withCString path (\name -> throwErrnoPathIfMinus1_ "createDirectory" path (mkdir name mode))

getWorkingDirectory :: IO FilePath
getWorkingDirectory = getCurrentDirectory

changeWorkingDirectory :: FilePath -> IO ()
changeWorkingDirectory = setCurrentDirectory

foreign import ccall unsafe "mkdir" mkdir :: CString -> FileMode -> IO CInt
