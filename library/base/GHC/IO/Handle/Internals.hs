{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Making, locking and closing handles.
module GHC.IO.Handle.Internals
  ( newHandle, textSettings, binarySettings, localeEncodingVariable, defaultBuffering, isTerminal, resize
  , withHandle, withOpenHandle, withReadableHandle, withWritableHandle, handleFailure, requireOpen
  , canRead, canWrite, flushUnlessBlockBuffered, closeLocked, changeEncoding, isElsewhere, besideLock, whereOpened
  ) where

import GHC.Base
import GHC.Conc.Home
import GHC.Conc.Steps
import GHC.Exception
import GHC.IO
import GHC.IO.Buffer
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.Types
import GHC.IO.IOMode
import GHC.IORef
import GHC.MVar

-- | A handle from its name, descriptor, mode and settings, and what to do when it is closed.
newHandle :: String -> Int -> IOMode -> Settings -> IO () -> IO Handle
newHandle name descriptor mode initial onClose = do
  lock <- newMVar ()
  status <- newIORef Open
  settings <- newIORef initial
  buffer <- newBuffer
  scratch <- newIORef Nothing
  pure $! Handle name descriptor mode lock status settings buffer scratch onClose
{-# NOINLINE newHandle #-}

-- | The encoding of new text handles.
localeEncodingVariable :: IORef TextEncoding
localeEncodingVariable = unsafePerformIO (newIORef utf8)
{-# NOINLINE localeEncodingVariable #-}

-- | The settings of a new text handle.
textSettings :: BufferMode -> IO Settings
textSettings mode = readIORef localeEncodingVariable >>= \locale -> pure $! Settings mode locale False nativeNewlineMode

-- | Replaces the encoding of a handle whose lock is held.
changeEncoding :: Handle -> TextEncoding -> IO ()
changeEncoding handle codec =
  modifyIORef' (handleSettings handle) (\settings -> settings {encoding = codec, isBinary = False})

-- | The settings of a new binary handle.
binarySettings :: BufferMode -> Settings
binarySettings mode = Settings mode char8 True noNewlineTranslation

-- | By lines for a terminal, and otherwise by blocks.
defaultBuffering :: Int -> IO BufferMode
defaultBuffering descriptor = do
  terminal <- isTerminal descriptor
  pure $! if terminal then LineBuffering else BlockBuffering Nothing

-- | Whether a descriptor is a terminal.
isTerminal :: Int -> IO Bool
isTerminal descriptor = fmap (/= 0) (terminalTest descriptor)

foreign import ccall unsafe "idler_is_terminal" terminalTest :: Int -> IO Int

-- | Sets the size of the file behind a descriptor.
foreign import ccall unsafe "idler_resize" resize :: Int -> Int -> IO Int

-- | Whether the handle was opened on another node.
isElsewhere :: Handle -> IO Bool
isElsewhere Handle {handleLock = MVar lock} = isAway (unsafeCoerce# lock)
{-# INLINE isElsewhere #-}

-- | Runs an action on the node of an 'MVar'.
besideLock :: MVar a -> IO b -> IO b
besideLock (MVar lock) = atHomeOf (unsafeCoerce# lock)
{-# INLINE besideLock #-}

-- | Runs an action on the handle's node. Only the standard streams can be used from another.
whereOpened :: Handle -> IO a -> IO a
whereOpened handle action = isElsewhere handle >>= \away -> if away then remotely else action
  where
    remotely = if handleDescriptor handle <= 2 then besideLock (handleLock handle) action else notOnThisNode
{-# INLINE whereOpened #-}

-- | Runs the named operation with the handle's lock held, and adds both to its failures.
withHandle :: String -> Handle -> IO a -> IO a
withHandle operation handle action = whereOpened handle $ asOneStep $ mask_ $ do
  when verifying $ case handleDescriptor handle of
    1 -> writing Output
    2 -> pure ()
    _ -> writing Files
  takeMVar (handleLock handle)
  result <- action `catch` \e -> do
    putMVar (handleLock handle) ()
    case fromException e of
      Just failure -> ioError (locate operation handle failure)
      Nothing -> throwIO e
  putMVar (handleLock handle) ()
  pure result
{-# NOINLINE withHandle #-}

locate :: String -> Handle -> IOError -> IOError
locate operation handle (IOError _ kind _ description errno _) =
  IOError (Just handle) kind operation description errno (Just (handleName handle))

-- | Throws a failure of the named operation, from outside 'withHandle'.
handleFailure :: String -> Handle -> IOErrorType -> String -> IO a
handleFailure operation handle kind description =
  ioError (locate operation handle (IOError Nothing kind "" description Nothing Nothing))
{-# NOINLINE handleFailure #-}

-- | Fails unless the handle is open.
requireOpen :: Handle -> IO ()
requireOpen handle = do
  status <- readIORef (handleStatus handle)
  case status of
    Open -> pure ()
    SemiClosed -> failWith IllegalOperation "handle is semi-closed"
    Closed -> failWith IllegalOperation "handle is closed"

-- | What a handle was opened for.
canRead, canWrite :: Handle -> Bool
canRead handle = case handleMode handle of
  ReadMode -> True
  ReadWriteMode -> True
  _ -> False
canWrite handle = case handleMode handle of
  ReadMode -> False
  _ -> True

-- | 'withHandle' for an operation that needs an open handle.
withOpenHandle :: String -> Handle -> IO a -> IO a
withOpenHandle operation handle action = withHandle operation handle (requireOpen handle >> action)
{-# INLINE withOpenHandle #-}

-- | 'withHandle' with the buffer ready for input.
withReadableHandle :: String -> Handle -> IO a -> IO a
withReadableHandle operation handle action = withHandle operation handle (prepareInput handle >> action)
{-# INLINE withReadableHandle #-}

prepareInput :: Handle -> IO ()
prepareInput handle = do
  requireOpen handle
  if canRead handle then flushOutput handle else failWith IllegalOperation "handle is not open for reading"
{-# NOINLINE prepareInput #-}

-- | 'withHandle' with the buffer ready for output.
withWritableHandle :: String -> Handle -> IO a -> IO a
withWritableHandle operation handle action = withHandle operation handle (prepareOutput handle *> action <* settle)
  where
    -- A schedule that ends in a deadlock never gets to flush.
    settle = when (verifying && handleDescriptor handle <= 2) (flushOutput handle)
{-# INLINE withWritableHandle #-}

prepareOutput :: Handle -> IO ()
prepareOutput handle = do
  requireOpen handle
  if canWrite handle then dropInput handle else failWith IllegalOperation "handle is not open for writing"
{-# NOINLINE prepareOutput #-}

-- | Ends an operation that wrote raw bytes.
flushUnlessBlockBuffered :: Handle -> IO ()
flushUnlessBlockBuffered handle = do
  settings <- readIORef (handleSettings handle)
  case buffering settings of
    BlockBuffering _ -> pure ()
    _ -> flushOutput handle

-- | Closes a handle whose lock is held, even if its last output cannot be written.
closeLocked :: Handle -> IO ()
closeLocked handle = do
  status <- atomicSwapIORef (handleStatus handle) Closed
  case status of
    Closed -> pure ()
    _ -> flushOutput handle `finally` (handleOnClose handle >> checked (closeDescriptor (handleDescriptor handle)))
{-# NOINLINE closeLocked #-}

foreign import ccall unsafe "idler_close" closeDescriptor :: Int -> IO Int
