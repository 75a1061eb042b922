-- | The status and the modes of files.
module System.Posix.Files
  ( FileStatus, getFileStatus, getSymbolicLinkStatus, fileExist, fileID, fileMode, linkCount, fileOwner, fileGroup
  , fileSize, accessTime, modificationTime, statusChangeTime, isRegularFile, isDirectory, isSymbolicLink, isNamedPipe
  , isSocket, isBlockDevice, isCharacterDevice, setFileMode, removeLink, rename, createSymbolicLink, readSymbolicLink
  , unionFileModes, intersectFileModes, nullFileMode, ownerReadMode, ownerWriteMode, ownerExecuteMode, ownerModes
  , groupModes, otherModes, stdFileMode, accessModes
  ) where

import Data.Bits ((.&.), (.|.))
import Data.Word (Word16, Word32)
import Foreign.C
import Foreign.Marshal.Alloc (allocaBytes)
import Foreign.Ptr (Ptr)
import Foreign.Storable (Storable, peekByteOff)
import System.Directory (createFileLink, doesPathExist, getSymbolicLinkTarget, removeFile, renamePath)
import System.Posix.Types

-- | What the system knows of a file.
data FileStatus = FileStatus
  { fileMode :: FileMode, linkCount :: LinkCount, fileOwner :: UserID, fileGroup :: GroupID, fileID :: FileID
  , fileSize :: FileOffset, accessTime, statusChangeTime, modificationTime :: EpochTime
  }

-- | Of what a link leads to, or of the link.
getFileStatus, getSymbolicLinkStatus :: FilePath -> IO FileStatus
getFileStatus = statusOf "getFileStatus" 0
getSymbolicLinkStatus = statusOf "getSymbolicLinkStatus" 0x100

-- | The offsets are those of Linux's @struct statx@.
statusOf :: String -> CInt -> FilePath -> IO FileStatus
statusOf operation flags path = allocaBytes 256 $ \fields -> do
  let at :: Storable a => Int -> IO a
      at = peekByteOff fields
      (currentFolder, basicFields) = (-100, 0x7ff)
  withCString path (\name -> throwErrnoPathIfMinus1_ operation path (statx currentFolder name flags basicFields fields))
  mode <- fromIntegral @Word16 <$> at 28
  links <- fromIntegral @Word32 <$> at 16
  FileStatus mode links <$> at 20 <*> at 24 <*> at 32 <*> at 40 <*> at 64 <*> at 96 <*> at 112

hasKind :: FileMode -> FileStatus -> Bool
hasKind kind status = fileMode status .&. 0o170000 == kind

isRegularFile, isDirectory, isSymbolicLink, isNamedPipe, isSocket, isBlockDevice, isCharacterDevice :: FileStatus -> Bool
isRegularFile = hasKind 0o100000
isDirectory = hasKind 0o040000
isSymbolicLink = hasKind 0o120000
isNamedPipe = hasKind 0o010000
isSocket = hasKind 0o140000
isBlockDevice = hasKind 0o060000
isCharacterDevice = hasKind 0o020000

fileExist :: FilePath -> IO Bool
fileExist = doesPathExist

setFileMode :: FilePath -> FileMode -> IO ()
setFileMode path mode = withCString path (\name -> throwErrnoPathIfMinus1_ "setFileMode" path (chmod name mode))

removeLink :: FilePath -> IO ()
removeLink = removeFile

-- | Each takes the name that exists, then the new one.
rename, createSymbolicLink :: FilePath -> FilePath -> IO ()
rename = renamePath
createSymbolicLink = createFileLink

readSymbolicLink :: FilePath -> IO FilePath
readSymbolicLink = getSymbolicLinkTarget

unionFileModes, intersectFileModes :: FileMode -> FileMode -> FileMode
unionFileModes = (.|.)
intersectFileModes = (.&.)

nullFileMode, ownerReadMode, ownerWriteMode, ownerExecuteMode, ownerModes, groupModes, otherModes, stdFileMode,
  accessModes :: FileMode
nullFileMode = 0
ownerReadMode = 0o400
ownerWriteMode = 0o200
ownerExecuteMode = 0o100
ownerModes = 0o700
groupModes = 0o070
otherModes = 0o007
stdFileMode = 0o666
accessModes = 0o777

foreign import ccall unsafe "statx" statx :: CInt -> CString -> CInt -> CUInt -> Ptr () -> IO CInt
foreign import ccall unsafe "chmod" chmod :: CString -> FileMode -> IO CInt
