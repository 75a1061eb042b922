{-# LANGUAGE NoImplicitPrelude #-}

-- | Reading from handles.
module GHC.IO.Handle.Input
  ( hGetChar, hLookAhead, hGetLine, hGetContents, hGetContents', hIsEOF, hWaitForInput
  , hGetBuf, hGetBufSome, hGetBufNonBlocking, Patience (..), receive, hasInput, bufferedCount, takeSome
  ) where

import Data.Maybe (maybe)
import GHC.Base
import GHC.Bytes
import GHC.IO
import GHC.IO.Buffer
import GHC.IO.Encoding.Types
import GHC.IO.Exception
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Types
import GHC.IO.LazyInput
import GHC.IORef
import GHC.Num
import GHC.Ptr
import GHC.Show

-- | Whether the buffer holds input, after waiting for some if it held none.
hasInput :: Handle -> IO Bool
hasInput handle = do
  buffered <- bufferedCount handle
  if buffered > 0 then pure True else fillBuffer handle

-- | How many bytes of input the buffer holds.
bufferedCount :: Handle -> IO Int
bufferedCount handle = liftA2 (-) (inputEnd handle) (inputStart handle)

-- | The character at an offset of the buffer, with a line end as one character.
decodeAt :: Handle -> Settings -> Int -> Int -> IO Decoded
decodeAt handle settings start end = do
  first <- from start
  case first of
    Decoded size 13 | inputNL (newlines settings) == CRLF -> do
      second <- from (start + size)
      pure $! case second of
        Decoded more 10 -> Decoded (size + more) 10
        Incomplete -> Incomplete
        _ -> first
    _ -> pure first
  where
    from offset
      | offset == end = pure Incomplete
      | otherwise = loadCode (readByte (handleBuffer handle)) offset end >>= evaluate . decodeChar (encoding settings)
{-# NOINLINE decodeAt #-}

-- | The next character and its size in bytes, which are left in the buffer. Nothing at the end of the file.
peekChar :: Handle -> Settings -> IO (Maybe (Char, Int))
peekChar handle = go False
  where
    go atEnd settings = do
      start <- inputStart handle
      end <- inputEnd handle
      next <- decodeAt handle settings start end
      case next of
        Decoded size point -> pure (Just (unsafeChr point, size))
        Incomplete
          | not atEnd -> fillBuffer handle >>= \more ->
              go (not more) (if more then settings else settings {newlines = noNewlineTranslation})
          | start == end -> pure Nothing
        _ | Ignore <- recovery (encoding settings) -> consume handle 1 >> go atEnd settings
        _ -> readByte (handleBuffer handle) start >>= \byte -> case recoverByte (encoding settings) byte of
          Just c -> pure (Just (c, 1))
          Nothing -> failWith InvalidArgument "invalid byte sequence"
{-# NOINLINE peekChar #-}

-- | The settings, after following a byte-order mark if the encoding expects one here.
inputSettings :: Handle -> IO Settings
inputSettings handle = do
  settings <- readIORef (handleSettings handle)
  case afterMark (encoding settings) of
    [] -> pure settings
    candidates@(usual : _) -> foldr (attempt settings) (changeEncoding handle usual) candidates >> inputSettings handle
  where
    attempt settings candidate others = do
      next <- peekChar handle settings {encoding = candidate {recovery = Refuse}} `catch` \IOError {} -> pure Nothing
      case next of
        Just ('\xFEFF', size) -> consume handle size >> changeEncoding handle candidate
        _ -> others

consume :: Handle -> Int -> IO ()
consume handle count = inputStart handle >>= \start -> consumeTo handle (start + count)

endOfFile :: IO a
endOfFile = failWith EOF ""

-- | Takes the next character, which 'peekChar' has seen, and those after it that are whole in the buffer.
-- Gives those before the stop, if it meets that code point; otherwise ends the list with the action's.
takeBuffered :: Handle -> Settings -> Int -> Char -> Int -> IO String -> IO String
takeBuffered handle@Handle {handleBuffer = buffer} settings !stop first firstSize more = do
  start <- inputStart handle
  end <- inputEnd handle
  let !plain = plainBelow (encoding settings)
      -- A lazy reader should hold little of the list at a time.
      !limit = min end (start + 1024)

      emit :: Int -> Int -> IO String
      emit !point !next
        | point == stop = [] <$ consumeTo handle next
        | otherwise = go next >>= \rest -> let !c = unsafeChr point in pure (c : rest)

      go offset
        | offset >= limit = pause offset
        | otherwise = do
            byte <- readByte buffer offset
            if byte < plain && byte /= 13 then emit byte (offset + 1) else special offset

      special offset = do
        decoded <- decodeAt handle settings offset end
        case decoded of
          Decoded size point -> emit point (offset + size)
          _ -> pause offset

      pause offset = consumeTo handle offset >> more
  emit (ord first) (start + firstSize)
{-# NOINLINE takeBuffered #-}

-- | Reads up to the stop, ending the list with the first action at the end of the file and with the second
-- wherever it pauses.
readUntil :: Handle -> Int -> IO String -> IO String -> IO String
readUntil handle stop atEnd more = do
  settings <- inputSettings handle
  next <- peekChar handle settings
  case next of
    Just (c, size) -> takeBuffered handle settings stop c size more
    Nothing -> atEnd

noStop :: Int
noStop = -1

nextChar :: Handle -> IO (Char, Int)
nextChar handle = inputSettings handle >>= peekChar handle >>= maybe endOfFile pure

-- | Reads a character.
hGetChar :: Handle -> IO Char
hGetChar handle = withReadableHandle "hGetChar" handle (nextChar handle >>= \(c, size) -> c <$ consume handle size)

-- | The next character, which is left to be read.
hLookAhead :: Handle -> IO Char
hLookAhead handle = withReadableHandle "hLookAhead" handle (nextChar handle >>= \(c, _) -> pure c)

-- | Reads a line, and drops its end.
hGetLine :: Handle -> IO String
hGetLine handle = withReadableHandle "hGetLine" handle (line endOfFile)
  where
    line atEnd = readUntil handle (ord '\n') atEnd (line (pure []))

-- | The rest of the input, read as it is needed. The handle is closed at its end.
hGetContents :: Handle -> IO String
hGetContents handle = withReadableHandle "hGetContents" handle (writeIORef (handleStatus handle) SemiClosed >> later)
  where
    later = readLazily $ withHandle "hGetContents" handle $ do
      status <- readIORef (handleStatus handle)
      case status of
        Closed -> failWith IllegalOperation "delayed read on closed handle"
        _ -> readUntil handle noStop ([] <$ closeLocked handle) later `onException` closeLocked handle

-- | Takes some characters, or none at the end of the file, from a handle whose lock is held.
takeSome :: Handle -> IO String
takeSome handle = readUntil handle noStop (pure []) (pure [])

-- | Reads the rest of the input now, and closes the handle.
hGetContents' :: Handle -> IO String
hGetContents' handle = withReadableHandle "hGetContents'" handle (rest `finally` closeLocked handle)
  where
    rest = readUntil handle noStop (pure []) rest

-- | Whether the input has ended; waits to find out.
hIsEOF :: Handle -> IO Bool
hIsEOF handle = withReadableHandle "hIsEOF" handle (fmap not (hasInput handle))

-- | Whether input comes within that many milliseconds, or ever if they are negative. Fails at the end of the file.
hWaitForInput :: Handle -> Int -> IO Bool
hWaitForInput handle milliseconds = withReadableHandle "hWaitForInput" handle $ do
  ready <- wouldNotBlock handle milliseconds
  when ready $ hasInput handle >>= \more -> if more then pure () else endOfFile
  pure ready

wouldNotBlock :: Handle -> Int -> IO Bool
wouldNotBlock handle milliseconds = do
  buffered <- bufferedCount handle
  if buffered > 0 then pure True else awaitDescriptor Readable (handleDescriptor handle) microseconds
  where
    microseconds = 1000 * max (-1) (min 1000000000000 milliseconds)

-- | How many bytes a reader waits for.
data Patience = WaitForAll | WaitForSome | WaitForNone
  deriving (Eq)

-- | Takes up to that many raw bytes from a handle whose lock is held, and gives their count. The function
-- copies a part: it gets the buffer, an offset in it, the count of bytes so far and the size of the part.
receive :: Patience -> Handle -> Int -> (Bytes -> Int -> Int -> Int -> IO ()) -> IO Int
receive patience handle wanted copy = go 0
  where
    go !done
      | done == wanted = pure done
      | otherwise = do
          proceed <- case patience of
            WaitForAll -> pure True
            WaitForSome -> pure (done == 0)
            WaitForNone -> wouldNotBlock handle 0
          more <- if proceed then hasInput handle else pure False
          if more then part done else pure done
    part done = do
      start <- inputStart handle
      size <- fmap (min (wanted - done)) (bufferedCount handle)
      copy (handleBuffer handle) start done size
      consumeTo handle (start + size)
      go (done + size)

getBuffer :: String -> Patience -> Handle -> Ptr a -> Int -> IO Int
getBuffer operation patience handle !target wanted
  | wanted < 0 = handleFailure operation handle InvalidArgument ("illegal buffer size " ++ showsPrec 9 wanted "")
  | wanted == 0 = pure 0
  | otherwise = withReadableHandle operation handle $
      receive patience handle wanted (\buffer start done -> copyToPtr buffer start (target `plusPtr` done))

-- | Reads that many raw bytes into memory, or fewer at the end of the file.
hGetBuf :: Handle -> Ptr a -> Int -> IO Int
hGetBuf = getBuffer "hGetBuf" WaitForAll

-- | As 'hGetBuf', but waits only for the first byte.
hGetBufSome :: Handle -> Ptr a -> Int -> IO Int
hGetBufSome = getBuffer "hGetBufSome" WaitForSome

-- | As 'hGetBuf', but never waits.
hGetBufNonBlocking :: Handle -> Ptr a -> Int -> IO Int
hGetBufNonBlocking = getBuffer "hGetBufNonBlocking" WaitForNone
