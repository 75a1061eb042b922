{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Writing to handles.
module GHC.IO.Handle.Output
  (hPutChar, hPutStr, hPutStrLn, hPutMessage, hPutBytes, hPutBuf, hPutBufNonBlocking, hFlush) where

import Data.Maybe (maybe)
import GHC.Base
import GHC.Bytes
import GHC.Conc.Steps
import GHC.IO.Buffer
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Types
import GHC.IORef
import GHC.List (reverse)
import GHC.Num
import GHC.Ptr
import GHC.Show

-- | Writes a character.
hPutChar :: Handle -> Char -> IO ()
hPutChar handle !c = putText "hPutChar" handle [c] []

-- | Writes a string as it is evaluated.
hPutStr :: Handle -> String -> IO ()
hPutStr handle string = putText "hPutStr" handle string []

-- | Writes a string and a line end.
hPutStrLn :: Handle -> String -> IO ()
hPutStrLn handle string = putText "hPutStr" handle string newline

newline :: String
newline = ['\n']

putText :: String -> Handle -> String -> String -> IO ()
putText operation handle string ending = do
  away <- isElsewhere handle
  if away then sendText operation handle (string ++ ending) else putTextHere operation handle string ending
{-# INLINE putText #-}

-- | The text is evaluated here, and written on the handle's node.
sendText :: String -> Handle -> String -> IO ()
sendText operation handle = inBatches batchLength []
  where
    inBatches :: Int -> String -> String -> IO ()
    inBatches room done text = case text of
      !c : rest | room > 0 -> inBatches (room - 1) (c : done) rest
      [] -> send done
      _ -> send done >> inBatches batchLength [] text
    send backwards = whereOpened handle (putTextHere operation handle (reverse backwards) [])

putTextHere :: String -> Handle -> String -> String -> IO ()
putTextHere operation handle string ending = do
  settings <- readIORef (handleSettings handle)
  case afterMark (encoding settings) of
    [] -> writeText operation handle settings (buffering settings) string ending
    usual : _ -> do
      withHandle operation handle (changeEncoding handle usual)
      putTextHere operation handle ('\xFEFF' : string) ending
{-# NOINLINE putTextHere #-}

-- | Writes a line at once, even to an unbuffered handle, so that messages of several threads do not mingle.
-- It drops the characters that cannot be written, since a message must not fail.
hPutMessage :: Handle -> String -> IO ()
hPutMessage handle string = whereOpened handle $ do
  settings <- readIORef (handleSettings handle)
  let lenient = settings {encoding = (encoding settings) {recovery = Ignore}}
  writeText "hPutStr" handle lenient (BlockBuffering Nothing) string newline
  hFlush handle

-- | As in GHC, so that the same text is lost when a string throws halfway.
batchLength :: Int
batchLength = 2047

-- | Writes two strings. Evaluating them may throw, block or write to this very handle, so they are encoded
-- into a scratch array without the lock, and committed in batches.
writeText :: String -> Handle -> Settings -> BufferMode -> String -> String -> IO ()
writeText operation handle (Settings _ codec@TextEncoding {plainBelow = plain} _ lineEnds) mode string ending = do
  spare <- if verifying then pure Nothing else atomicSwapIORef (handleScratch handle) Nothing
  !scratch <- case spare of
    Just bytes -> pure bytes
    Nothing -> newBytes (4 * (batchLength + 1))
  let !batch = case mode of
        NoBuffering -> 1
        _ -> batchLength

      go :: Int -> Int -> String -> String -> IO ()
      go !offset !room text after
        | room <= 0 = flushing (batch == 1) offset text after
        | otherwise = case text of
            c : rest
              | ord c >= plain || c == '\n' -> special offset room c rest after
              | otherwise -> writeByte scratch offset (ord c) >> go (offset + 1) (room - 1) rest after
            [] -> case after of
              [] -> commit operation handle False scratch offset
              _ -> go offset room after []

      flushing flush offset text after = commit operation handle flush scratch offset >> go 0 batch text after

      special offset room c rest after = do
        let translated = c == '\n' && outputNL lineEnds == CRLF
        middle <- if translated then encodeInto operation handle codec scratch offset '\r' else pure offset
        end <- encodeInto operation handle codec scratch middle c
        case mode of
          LineBuffering | c == '\n' -> flushing True end rest after
          _ -> go end (if translated then room - 2 else room - 1) rest after
  go 0 batch string ending
  if verifying then pure () else writeIORef (handleScratch handle) (Just scratch)
{-# NOINLINE writeText #-}

encodeInto :: String -> Handle -> TextEncoding -> Bytes -> Int -> Char -> IO Int
encodeInto operation handle codec scratch offset c = case encodeChar codec (ord c) of
  Code 0 _ -> maybe refuse store (recoverCode codec (ord c))
  code -> store code
  where
    store = storeCode (writeByte scratch) offset
    refuse = do
      commit operation handle False scratch offset
      settings <- readIORef (handleSettings handle)
      let place = case (operation, buffering settings) of
            (_, NoBuffering) -> "hPutChar"
            ("hPutChar", _) -> operation
            _ -> "commitBuffer"
      handleFailure place handle InvalidArgument "invalid character"
{-# NOINLINE encodeInto #-}

commit :: String -> Handle -> Bool -> Bytes -> Int -> IO ()
commit operation handle !flush !scratch !count = withWritableHandle operation handle $ do
  appendOutput handle scratch 0 count
  when flush (flushOutput handle)
{-# NOINLINE commit #-}

-- | Writes that many bytes from an offset of an array, as they are.
hPutBytes :: Handle -> Bytes -> Int -> Int -> IO ()
hPutBytes handle !source !offset !count = do
  away <- isElsewhere handle
  if away then sendBytes handle count (\copy -> copyBytes source offset copy 0 count) else putBytes handle source offset count

putBytes :: Handle -> Bytes -> Int -> Int -> IO ()
putBytes handle !source !offset !count = withWritableHandle "hPutBuf" handle $ do
  appendOutput handle source offset count
  flushUnlessBlockBuffered handle

-- | Only a frozen array can go to the handle's node.
sendBytes :: Handle -> Int -> (Bytes -> IO ()) -> IO ()
sendBytes handle count fill = do
  copy@(Bytes array) <- newBytes count
  fill copy
  IO (\s -> case unsafeFreezeByteArray# array s of (# t, _ #) -> (# t, () #))
  putBytes handle copy 0 count

-- | Writes that many bytes from memory, as they are.
hPutBuf :: Handle -> Ptr a -> Int -> IO ()
hPutBuf handle !source count
  | count < 0 = handleFailure "hPutBuf" handle InvalidArgument ("illegal buffer size " ++ showsPrec 9 count "")
  | otherwise = when (count > 0) $ do
      away <- isElsewhere handle
      if away then sendBytes handle count (\copy -> copyFromPtr source copy 0 count) else withWritableHandle "hPutBuf" handle (go 0)
  where
    go done = do
      end <- outputEnd handle
      let part = min (count - done) (bufferEnd - end)
      copyFromPtr (source `plusPtr` done) (handleBuffer handle) end part
      setOutputEnd handle (end + part)
      if done + part < count then flushOutput handle >> go (done + part) else flushUnlessBlockBuffered handle

-- | Writes all the bytes, as 'hPutBuf' does, and gives their count.
hPutBufNonBlocking :: Handle -> Ptr a -> Int -> IO Int
hPutBufNonBlocking handle source count = count <$ hPutBuf handle source count

-- | Passes buffered output to the operating system.
hFlush :: Handle -> IO ()
hFlush handle = withWritableHandle "hFlush" handle (flushOutput handle)
{-# NOINLINE hFlush #-}
