-- | Reading and writing byte strings.
module Data.ByteString.IO
  ( getLine, getContents, putStr, putStrLn, interact, readFile, writeFile, appendFile
  , hGetLine, hGetContents, hGet, hGetSome, hGetNonBlocking, hPut, hPutNonBlocking, hPutStr, hPutStrLn
  , takeLine, takeRest
  ) where

import Control.Exception (finally)
import Data.ByteString.Type
import GHC.Bytes
import GHC.IO.Buffer
import GHC.IO.Exception
import GHC.IO.Handle.Input hiding (hGetContents, hGetLine)
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Output (hPutBytes)
import GHC.IO.Handle.Types
import System.IO (IOMode (..), stdin, stdout, withBinaryFile)
import Prelude hiding (appendFile, getContents, getLine, interact, putStr, putStrLn, readFile, writeFile)

-- | Reads a line from standard input.
getLine :: IO ByteString
getLine = hGetLine stdin

-- | Reads all of standard input.
getContents :: IO ByteString
getContents = hGetContents stdin

-- | Writes to standard output, without and with a line end.
putStr, putStrLn :: ByteString -> IO ()
putStr = hPut stdout
putStrLn = hPutStrLn stdout

-- | Turns all of standard input into standard output.
interact :: (ByteString -> ByteString) -> IO ()
interact f = getContents >>= putStr . f

-- | A file's bytes.
readFile :: FilePath -> IO ByteString
readFile path = withBinaryFile path ReadMode hGetContents

-- | Replaces a file's bytes, or adds to them.
writeFile, appendFile :: FilePath -> ByteString -> IO ()
writeFile path string = withBinaryFile path WriteMode (`hPut` string)
appendFile path string = withBinaryFile path AppendMode (`hPut` string)

-- | Reads a line, and drops its end.
hGetLine :: Handle -> IO ByteString
hGetLine handle = withReadableHandle "Data.ByteString.hGetLine" handle (takeLine handle)

-- | 'hGetLine' for a handle whose lock is held.
takeLine :: Handle -> IO ByteString
takeLine handle = go []
  where
    go earlier = hasInput handle >>= \more -> if more then scan earlier else finish earlier
    finish [] = failWith EOF ""
    finish [only] = pure only
    finish earlier = pure $! concatenate (reverse earlier)
    scan earlier = do
      start <- inputStart handle
      end <- inputEnd handle
      stop <- lineEnd start end
      part <- takeUpTo handle stop
      if stop < end then consumeTo handle (stop + 1) >> finish (part : earlier) else go (part : earlier)
    lineEnd !offset end
      | offset == end = pure end
      | otherwise = readByte (handleBuffer handle) offset >>= \byte ->
          if byte == 10 then pure offset else lineEnd (offset + 1) end

-- | Takes the buffered input before an offset.
takeUpTo :: Handle -> Int -> IO ByteString
takeUpTo handle stop = do
  start <- inputStart handle
  bytes <- newStorage (stop - start)
  copyBytes (handleBuffer handle) start bytes origin (stop - start)
  consumeTo handle stop
  freeze bytes (origin + stop - start)

-- | Reads the rest of the input, and closes the handle.
hGetContents :: Handle -> IO ByteString
hGetContents handle = withReadableHandle "hGetBuf" handle (takeRest handle)

-- | 'hGetContents' for a handle whose lock is held.
takeRest :: Handle -> IO ByteString
takeRest handle = go [] `finally` closeLocked handle
  where
    go earlier = do
      more <- hasInput handle
      if more then inputEnd handle >>= takeUpTo handle >>= go . (: earlier) else pure $! concatenate (reverse earlier)

-- | Reads up to that many bytes, and waits for all of them, for the first, or for none.
hGet, hGetSome, hGetNonBlocking :: Handle -> Int -> IO ByteString
hGet = getBytes "hGet" "hGetBuf" WaitForAll
hGetSome = getBytes "hGetSome" "hGetBufSome" WaitForSome
hGetNonBlocking = getBytes "hGetNonBlocking" "hGetBufNonBlocking" WaitForNone

getBytes :: String -> String -> Patience -> Handle -> Int -> IO ByteString
getBytes name operation patience handle wanted
  | wanted < 0 = handleFailure name handle IllegalOperation ("illegal ByteString size " ++ showsPrec 9 wanted "")
  | wanted == 0 = pure empty
  | otherwise = withReadableHandle operation handle $ do
      bytes <- newStorage wanted
      count <- receive patience handle wanted (\buffer start done -> copyBytes buffer start bytes (origin + done))
      freeze bytes (origin + count)

-- | Writes the bytes; the last adds a line end.
hPut, hPutStr, hPutStrLn :: Handle -> ByteString -> IO ()
hPut handle string
  | size string == 0 = pure ()
  | otherwise = case storage string of (bytes, offset) -> hPutBytes handle bytes offset (size string)
hPutStr = hPut
hPutStrLn handle !string = withWritableHandle "hPutBuf" handle $ do
  add string
  add newline
  flushUnlessBlockBuffered handle
  where
    add part = case storage part of (bytes, offset) -> appendOutput handle bytes offset (size part)

newline :: ByteString
newline = generate 1 (const 10)
{-# NOINLINE newline #-}

-- | Writes all the bytes, as 'hPut' does, so that none are left to give back.
hPutNonBlocking :: Handle -> ByteString -> IO ByteString
hPutNonBlocking handle string = empty <$ hPut handle string
