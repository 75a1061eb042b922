{-# LANGUAGE NoImplicitPrelude #-}

-- | Opening files.
module GHC.IO.Handle.FD
  ( stdin, stdout, stderr, openFile, openBinaryFile, openTemporary, descriptorToHandle, withPath, fileStatus
  , FileStatus (..), FileKind (..)
  ) where

import Control.Concurrent.MVar
import Data.Functor (void)
import GHC.Base
import GHC.Bytes
import GHC.Conc.Home (perNode)
import GHC.Conc.Steps
import GHC.Enum
import GHC.IO
import GHC.IO.Exception
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Output
import GHC.IO.Handle.Types
import GHC.IO.IOMode
import GHC.IO.NativeString
import GHC.IO.StdHandles
import GHC.List
import GHC.Num
import GHC.Ptr
import GHC.Show
import GHC.TopHandler

-- | What a descriptor refers to. @idler_file_status@ gives the constructor's number.
data FileKind = RegularFile | Directory | BlockDevice | Stream
  deriving (Eq, Enum)

-- | A file's kind, its size, and the device and inode that identify it.
data FileStatus = FileStatus {fileKind :: FileKind, fileSize :: Int, fileIdentity :: (Int, Int)}

-- | The status of the file behind a descriptor.
fileStatus :: Int -> IO FileStatus
fileStatus descriptor = do
  fields <- newPinnedBytes 24
  kind <- checked (withPinned fields (statusOf descriptor))
  size <- readInt fields 0
  identity <- liftA2 (,) (readInt fields 1) (readInt fields 2)
  pure (FileStatus (toEnum kind) size identity)

-- | The open handles of regular files, by which each has one writer or any number of readers.
openFiles :: MVar [((Int, Int), Handle)]
openFiles = perNode $ do
  files <- newMVar []
  atExit (besideLock files (readMVar files >>= foldr (\(_, handle) rest -> flushQuietly handle >> rest) (pure ())))
  pure files
  where
    flushQuietly handle = when (canWrite handle) (ignoringFailure (hFlush handle))
{-# NOINLINE openFiles #-}

-- | Adds the operation and the file's name to the failures of an action.
withPath :: String -> FilePath -> IO a -> IO a
withPath operation path action = action `catch` \e -> ioError e {ioe_location = operation, ioe_filename = Just path}

-- | Opens a text file.
openFile :: FilePath -> IOMode -> IO Handle
openFile = openWith "openFile" False

-- | Opens a file whose bytes are read and written as they are.
openBinaryFile :: FilePath -> IOMode -> IO Handle
openBinaryFile = openWith "openBinaryFile" True

openWith :: String -> Bool -> FilePath -> IOMode -> IO Handle
openWith operation binary path mode = withNativeString path $ \name -> withPath operation path $ mask_ $
  asOneStep $ checked (openDescriptor name (fromEnum mode)) >>= adoptFile binary path mode
{-# NOINLINE openWith #-}

adoptFile :: Bool -> FilePath -> IOMode -> Int -> IO Handle
adoptFile binary path mode descriptor = do
  handle <- makeHandle binary path mode descriptor forget
  flip onException (closeLocked handle) $ do
    FileStatus kind _ identity <- fileStatus descriptor
    when (kind == Directory) (failWith InappropriateType "is a directory")
    when (kind == RegularFile) $ do
      modifyMVar_ openFiles $ \files ->
        if any (\(file, other) -> file == identity && (canWrite other || canWrite handle)) files
          then failWith ResourceBusy "file is locked"
          else pure ((identity, handle) : files)
      -- Only now, so that a refused writer leaves the file as it was.
      when (mode == WriteMode) (void (checked (resize descriptor 0)))
    pure handle
  where
    forget = modifyMVar_ openFiles $ \files -> pure $! without files
    without [] = []
    without (entry@(_, other) : rest) = if handleDescriptor other == descriptor then rest else (entry :) $! without rest

makeHandle :: Bool -> String -> IOMode -> Int -> IO () -> IO Handle
makeHandle binary name mode descriptor onClose = do
  buffered <- defaultBuffering descriptor
  settings <- if binary then pure (binarySettings buffered) else textSettings buffered
  newHandle name descriptor mode settings onClose

-- | A text handle for a pipe or another stream.
descriptorToHandle :: String -> IOMode -> Int -> IO Handle
descriptorToHandle name mode descriptor = makeHandle False name mode descriptor (pure ())

-- | Makes and opens a new file, binary or not, with those permissions, in a folder and after a template.
openTemporary :: String -> Bool -> Int -> FilePath -> String -> IO (FilePath, Handle)
openTemporary operation binary permissions folder template
  | '/' `elem` template =
      failIO ("openTempFile': Template string must not contain path separator characters: " ++ template)
  | otherwise = processNumber >>= \process -> withPath operation folder (attempt process (0 :: Int))
  where
    (stem, extension) = case break (== '.') (reverse template) of
      (after, '.' : before) -> (reverse before, '.' : reverse after)
      _ -> (template, "")
    prefix = if null folder || last folder == '/' then folder else folder ++ "/"
    attempt process count = do
      let path = prefix ++ stem ++ show process ++ '-' : shows count extension
          create = withNativeString path (\name -> checked (createDescriptor name permissions))
      asOneStep (create >>= fmap (path,) . adoptFile binary path ReadWriteMode) `catch` \e ->
        if ioe_type e == AlreadyExists then attempt process (count + 1) else ioError e

foreign import ccall safe "idler_open" openDescriptor :: Ptr () -> Int -> IO Int
foreign import ccall unsafe "idler_create" createDescriptor :: Ptr () -> Int -> IO Int
foreign import ccall unsafe "idler_file_status" statusOf :: Int -> Ptr () -> IO Int
foreign import ccall unsafe "idler_process_number" processNumber :: IO Int
