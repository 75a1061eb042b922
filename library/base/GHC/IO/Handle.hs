{-# LANGUAGE NoImplicitPrelude #-}

-- | Asking about handles, and changing their settings and positions.
module GHC.IO.Handle
  ( Handle, BufferMode (..), hClose, hFlush, hFlushAll, hIsEOF, isEOF, hLookAhead
  , hFileSize, hSetFileSize, HandlePosn (..), hGetPosn, hSetPosn, SeekMode (..), hSeek, hTell
  , hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hShow
  , hSetBuffering, hGetBuffering, hSetBinaryMode, hSetEncoding, hGetEncoding
  , hIsTerminalDevice, hSetEcho, hGetEcho
  , Newline (..), NewlineMode (..), hSetNewlineMode
  , nativeNewline, noNewlineTranslation, universalNewlineMode, nativeNewlineMode
  , hWaitForInput, hGetChar, hGetLine, hGetContents, hGetContents', hPutChar, hPutStr
  , hGetBuf, hGetBufNonBlocking, hPutBuf, hPutBufNonBlocking
  , hDuplicate, hDuplicateTo
  ) where

import Data.Functor (void)
import GHC.Base
import GHC.Enum
import GHC.IO.Buffer
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.FD
import GHC.IO.Handle.Input
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Output
import GHC.IO.Handle.Types
import GHC.IO.IOMode
import GHC.IORef
import GHC.Num
import GHC.Real
import GHC.Show
import GHC.TopHandler

-- | Flushes and closes a handle. Closing it again does nothing.
hClose :: Handle -> IO ()
hClose handle = withHandle "hClose" handle (closeLocked handle)

-- | Writes buffered output, and gives buffered input back to the file.
hFlushAll :: Handle -> IO ()
hFlushAll handle = withOpenHandle "hFlushAll" handle (flushOutput handle >> dropInput handle)

-- | Whether standard input has ended.
isEOF :: IO Bool
isEOF = hIsEOF stdin

-- | The size of a regular file in bytes.
hFileSize :: Handle -> IO Integer
hFileSize handle = withOpenHandle "hFileSize" handle $ do
  flushOutput handle
  FileStatus kind size _ <- fileStatus (handleDescriptor handle)
  if kind == RegularFile then pure (toInteger size) else failWith InappropriateType "not a regular file"

-- | Cuts a file short, or extends it with zeros.
hSetFileSize :: Handle -> Integer -> IO ()
hSetFileSize handle !size = withOpenHandle "hSetFileSize" handle $ do
  flushOutput handle
  void $ checked (resize (handleDescriptor handle) (fromInteger size))

-- | A position in the file of a handle.
data HandlePosn = HandlePosn Handle Integer
  deriving (Eq)

instance Show HandlePosn where
  showsPrec _ (HandlePosn handle offset) = shows handle . showString " at position " . shows offset

-- | Where the handle stands.
hGetPosn :: Handle -> IO HandlePosn
hGetPosn handle = fmap (HandlePosn handle) (hTell handle)

-- | Returns a handle to a position.
hSetPosn :: HandlePosn -> IO ()
hSetPosn (HandlePosn handle offset) = hSeek handle AbsoluteSeek offset

seekable :: Handle -> IO Bool
seekable handle = do
  FileStatus kind _ _ <- fileStatus (handleDescriptor handle)
  pure (handleMode handle /= AppendMode && (kind == RegularFile || kind == BlockDevice))

seek :: String -> Handle -> SeekMode -> Int -> IO Int
seek operation handle !mode !offset = withOpenHandle operation handle $ do
  possible <- seekable handle
  if possible then flushOutput handle >> dropInput handle else failWith IllegalOperation "handle is not seekable"
  checked (seekDescriptor (handleDescriptor handle) offset (fromEnum mode))

-- | Moves a handle to an offset in bytes.
hSeek :: Handle -> SeekMode -> Integer -> IO ()
hSeek handle mode offset = void $ seek "hSeek" handle mode (fromInteger offset)

-- | The handle's offset in bytes.
hTell :: Handle -> IO Integer
hTell handle = fmap toInteger (seek "hGetPosn" handle RelativeSeek 0)

-- | A semi-closed handle is neither open nor closed.
hIsOpen, hIsClosed :: Handle -> IO Bool
hIsOpen handle = fmap (== Open) (readIORef (handleStatus handle))
hIsClosed handle = fmap (== Closed) (readIORef (handleStatus handle))

-- | What an open handle allows.
hIsReadable, hIsWritable, hIsSeekable :: Handle -> IO Bool
hIsReadable handle = withOpenHandle "hIsReadable" handle (pure (canRead handle))
hIsWritable handle = withOpenHandle "hIsWritable" handle (pure (canWrite handle))
hIsSeekable handle = withOpenHandle "hIsSeekable" handle (seekable handle)

withUnclosedHandle :: String -> Handle -> IO a -> IO a
withUnclosedHandle operation handle action = withHandle operation handle $ do
  closed <- hIsClosed handle
  when closed (requireOpen handle)
  action

-- | Sets when output is written. An unbuffered terminal also gives its input key by key.
hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering handle !mode = withUnclosedHandle "hSetBuffering" handle $ do
  case mode of
    BlockBuffering (Just size) | size <= 0 -> failWith InvalidArgument ("illegal buffer size " ++ showsPrec 9 size "")
    NoBuffering -> byLines False
    _ -> byLines True
  modifyIORef' (handleSettings handle) (\settings -> settings {buffering = mode})
  where
    byLines on = when (canRead handle) (setTerminalFlag handle LineEditing on)

-- | When output is written.
hGetBuffering :: Handle -> IO BufferMode
hGetBuffering handle = withUnclosedHandle "hGetBuffering" handle (fmap buffering (readIORef (handleSettings handle)))

-- | Switches between raw bytes and text in the locale's encoding.
hSetBinaryMode :: Handle -> Bool -> IO ()
hSetBinaryMode handle !binary = withHandle "hSetBinaryMode" handle $ do
  mode <- fmap buffering (readIORef (handleSettings handle))
  settings <- if binary then pure (binarySettings mode) else textSettings mode
  writeIORef (handleSettings handle) settings

-- | Sets the encoding of the text that follows.
hSetEncoding :: Handle -> TextEncoding -> IO ()
hSetEncoding handle !codec = withHandle "hSetEncoding" handle (changeEncoding handle codec)

-- | The encoding, unless the handle is binary.
hGetEncoding :: Handle -> IO (Maybe TextEncoding)
hGetEncoding handle = do
  settings <- readIORef (handleSettings handle)
  pure (if isBinary settings then Nothing else Just (encoding settings))

-- | Sets how line ends are translated.
hSetNewlineMode :: Handle -> NewlineMode -> IO ()
hSetNewlineMode handle !mode = withHandle "hSetNewlineMode" handle $
  modifyIORef' (handleSettings handle) (\settings -> settings {newlines = mode})

-- | A terminal is still there while a lazy list reads from it. GHC gives all these failures one place.
withTerminalHandle :: Handle -> IO a -> IO a
withTerminalHandle = withUnclosedHandle "hIsTerminalDevice"

-- | Whether the handle is a terminal.
hIsTerminalDevice :: Handle -> IO Bool
hIsTerminalDevice handle = withTerminalHandle handle (isTerminal (handleDescriptor handle))

-- | @idler_terminal_flag@ takes the constructor's number.
data TerminalFlag = Echo | LineEditing
  deriving (Enum)

-- | Does nothing unless the handle is a terminal, which is put back as it was at exit.
setTerminalFlag :: Handle -> TerminalFlag -> Bool -> IO ()
setTerminalFlag Handle {handleDescriptor = descriptor} flag on = do
  terminal <- isTerminal descriptor
  when terminal $ do
    before <- checked (terminalFlag descriptor (fromEnum flag))
    when (before /= fromEnum on) (atExit (set before) >> set (fromEnum on))
  where
    set value = void $ checked (changeTerminalFlag descriptor (fromEnum flag) value)

-- | Sets whether a terminal shows what is typed.
hSetEcho :: Handle -> Bool -> IO ()
hSetEcho handle !on = withTerminalHandle handle (setTerminalFlag handle Echo on)

-- | Whether the handle is a terminal that shows what is typed.
hGetEcho :: Handle -> IO Bool
hGetEcho handle = withTerminalHandle handle (fmap (> 0) (terminalFlag (handleDescriptor handle) (fromEnum Echo)))

-- | A description of the handle's state.
hShow :: Handle -> IO String
hShow handle = do
  status <- readIORef (handleStatus handle)
  mode <- fmap buffering (readIORef (handleSettings handle))
  let describe kind = "{loc=" ++ handleName handle ++ ",type=" ++ kind ++ ",buffering=" ++ describeBuffering mode ++ "}"
  pure $ case (status, handleMode handle) of
    (Closed, _) -> "{closed}"
    (SemiClosed, _) -> describe "semi-closed"
    (_, ReadMode) -> describe "readable"
    (_, WriteMode) -> describe "writable"
    (_, AppendMode) -> describe "writable (append)"
    (_, ReadWriteMode) -> describe "read-write"
  where
    describeBuffering NoBuffering = "none"
    describeBuffering LineBuffering = "line"
    describeBuffering (BlockBuffering Nothing) = "block (2048)"
    describeBuffering (BlockBuffering (Just size)) = "block (" ++ shows size ")"

foreign import ccall unsafe "idler_terminal_flag" terminalFlag :: Int -> Int -> IO Int
foreign import ccall unsafe "idler_set_terminal_flag" changeTerminalFlag :: Int -> Int -> Int -> IO Int

-- | Brings the descriptor to where the handle stands, if it can move, and gives the settings for a duplicate.
prepareToShare :: Handle -> IO Settings
prepareToShare handle = do
  flushOutput handle
  seekable handle >>= (`when` dropInput handle)
  readIORef (handleSettings handle)

-- | A new handle for the same open file, with which it shares its position.
hDuplicate :: Handle -> IO Handle
hDuplicate handle = withOpenHandle "hDuplicate" handle $ do
  settings <- prepareToShare handle
  descriptor <- checked (duplicate (handleDescriptor handle) (-1))
  newHandle (handleName handle) descriptor (handleMode handle) settings (pure ())

-- | Makes the second handle refer to the first's open file. It can still only be used in its own direction.
hDuplicateTo :: Handle -> Handle -> IO ()
hDuplicateTo source target = do
  settings <- withOpenHandle "hDuplicateTo" source (prepareToShare source)
  withHandle "hDuplicateTo" target $ do
    flushOutput target
    inputEnd target >>= consumeTo target
    void (checked (duplicate (handleDescriptor source) (handleDescriptor target)))
    writeIORef (handleSettings target) settings
    writeIORef (handleStatus target) Open

foreign import ccall unsafe "idler_duplicate" duplicate :: Int -> Int -> IO Int
