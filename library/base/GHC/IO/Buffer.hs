{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The buffer of a handle, whose lock the caller holds.
--
-- It is a pinned array that starts with three offsets into itself: the start and the end of the input that is not
-- yet consumed, and the end of the output that is not yet written. It never holds both input and output.
module GHC.IO.Buffer
  ( newBuffer, bufferStart, bufferEnd, inputStart, inputEnd, consumeTo, fillBuffer, dropInput
  , outputEnd, setOutputEnd, appendOutput, flushOutput, seekDescriptor, Readiness (..), awaitDescriptor
  ) where

import Data.Functor (void)
import GHC.Base
import GHC.Bytes
import GHC.IO.Exception
import GHC.IO.Handle.Types
import GHC.IORef
import GHC.Num
import GHC.Ptr

-- | The offsets between which data lies.
bufferStart, bufferEnd :: Int
bufferStart = 24
bufferEnd = bufferStart + 16384

-- | An empty buffer.
newBuffer :: IO Bytes
newBuffer = do
  buffer <- newPinnedBytes bufferEnd
  writeInt buffer 0 bufferStart
  writeInt buffer 1 bufferStart
  writeInt buffer 2 bufferStart
  pure buffer

-- | The buffer's three offsets.
inputStart, inputEnd, outputEnd :: Handle -> IO Int
inputStart handle = readInt (handleBuffer handle) 0
inputEnd handle = readInt (handleBuffer handle) 1
outputEnd handle = readInt (handleBuffer handle) 2

-- | Each moves one of the offsets.
consumeTo, setInputEnd, setOutputEnd :: Handle -> Int -> IO ()
consumeTo handle = writeInt (handleBuffer handle) 0
setInputEnd handle = writeInt (handleBuffer handle) 1
setOutputEnd handle = writeInt (handleBuffer handle) 2

-- | Moves what input is left to the front, and waits for more after it. False at the end of the file.
fillBuffer :: Handle -> IO Bool
fillBuffer handle@Handle {handleBuffer = buffer} = do
  start <- inputStart handle
  end <- inputEnd handle
  copyBytes buffer start buffer bufferStart (end - start)
  let !kept = bufferStart + end - start
  consumeTo handle bufferStart
  setInputEnd handle kept
  -- Unlike the read itself, this wait can be interrupted.
  _ <- awaitDescriptor Readable (handleDescriptor handle) (-1)
  settings <- readIORef (handleSettings handle)
  let !room = case buffering settings of
        BlockBuffering (Just size) -> min size (bufferEnd - kept)
        _ -> bufferEnd - kept
  count <- checked (readSome (handleDescriptor handle) (bytesAddress buffer `plusPtr` kept) room)
  setInputEnd handle (kept + count)
  pure $! count > 0
{-# NOINLINE fillBuffer #-}

-- | What a descriptor can be waited for.
data Readiness = Readable | Writable

-- | Whether the descriptor gets ready within that many microseconds, or ever if they are negative.
awaitDescriptor :: Readiness -> Int -> Int -> IO Bool
awaitDescriptor readiness (I# descriptor) (I# microseconds) = IO $ \s ->
  case awaitDescriptor# descriptor (case readiness of Readable -> 1#; Writable -> 4#) microseconds s of
    (# t, ready #) -> (# t, isTrue# ready #)

-- | Gives the input that was read ahead back to the file.
dropInput :: Handle -> IO ()
dropInput handle = do
  start <- inputStart handle
  end <- inputEnd handle
  when (start < end) $ checked (seekDescriptor (handleDescriptor handle) (start - end) 1) >> consumeTo handle end

-- | Adds that many bytes from an offset of an array to the output.
appendOutput :: Handle -> Bytes -> Int -> Int -> IO ()
appendOutput handle !source !offset !count = do
  end <- outputEnd handle
  let !part = min count (bufferEnd - end)
  copyBytes source offset (handleBuffer handle) end part
  setOutputEnd handle (end + part)
  when (part < count) $ flushOutput handle >> appendOutput handle source (offset + part) (count - part)

-- | Passes the output to the operating system. It is dropped if that fails.
flushOutput :: Handle -> IO ()
flushOutput handle = do
  end <- outputEnd handle
  when (end > bufferStart) $ do
    let start = bytesAddress (handleBuffer handle) `plusPtr` bufferStart
    result <- writeAll (handleDescriptor handle) start (end - bufferStart)
    setOutputEnd handle bufferStart
    void (checked (pure result))
{-# NOINLINE flushOutput #-}

foreign import ccall safe "idler_read" readSome :: Int -> Ptr () -> Int -> IO Int
foreign import ccall safe "idler_write_all" writeAll :: Int -> Ptr () -> Int -> IO Int

-- | Descriptor, offset, and the number of a 'GHC.IO.IOMode.SeekMode'. Gives the new position.
foreign import ccall unsafe "idler_seek" seekDescriptor :: Int -> Int -> Int -> IO Int
