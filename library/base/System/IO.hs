{-# LANGUAGE NoImplicitPrelude #-}

-- | Files, handles and the standard streams.
module System.IO
  ( IO, fixIO, FilePath, Handle, stdin, stdout, stderr
  , withFile, openFile, IOMode (..), hClose, readFile, readFile', writeFile, appendFile
  , hFileSize, hSetFileSize, hIsEOF, isEOF, BufferMode (..), hSetBuffering, hGetBuffering, hFlush
  , hGetPosn, hSetPosn, HandlePosn, hSeek, SeekMode (..), hTell
  , hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hIsTerminalDevice, hSetEcho, hGetEcho, hShow
  , hWaitForInput, hReady, hGetChar, hGetLine, hLookAhead, hGetContents, hGetContents'
  , hPutChar, hPutStr, hPutStrLn, hPrint
  , interact, putChar, putStr, putStrLn, print, getChar, getLine, getContents, getContents', readIO, readLn
  , withBinaryFile, openBinaryFile, hSetBinaryMode, hPutBuf, hGetBuf, hGetBufSome, hPutBufNonBlocking
  , hGetBufNonBlocking
  , openTempFile, openBinaryTempFile, openTempFileWithDefaultPermissions, openBinaryTempFileWithDefaultPermissions
  , hSetEncoding, hGetEncoding, TextEncoding, latin1, utf8, utf16le, utf16be, utf32le, utf32be, localeEncoding, char8
  , utf8_bom, utf16, utf32, mkTextEncoding, hSetNewlineMode, Newline (..), nativeNewline, NewlineMode (..)
  , noNewlineTranslation, universalNewlineMode, nativeNewlineMode
  ) where

import GHC.Base
import GHC.IO
import GHC.IO.Encoding
import GHC.IO.Exception
import GHC.IO.Handle
import GHC.IO.Handle.FD
import GHC.IO.Handle.Input
import GHC.IO.Handle.Output
import GHC.IO.IOMode
import GHC.MVar
import GHC.Show
import Text.Read (Read, lex, reads)

-- These are the definitions, and their parameters keep them from being thunks that hold a handle.
{- HLINT ignore "Eta reduce" -}
{- HLINT ignore "Use putChar" -}
{- HLINT ignore "Use putStr" -}
{- HLINT ignore "Use putStrLn" -}

-- | Writes a character to standard output.
putChar :: Char -> IO ()
putChar c = hPutChar stdout c

-- | Writes a string to standard output.
putStr :: String -> IO ()
putStr string = hPutStr stdout string

-- | Writes a line to standard output.
putStrLn :: String -> IO ()
putStrLn string = hPutStrLn stdout string

-- | Shows a value on a line of standard output.
print :: Show a => a -> IO ()
print x = putStrLn (show x)

-- | Shows a value on a line of a handle.
hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)

-- | Reads a character from standard input.
getChar :: IO Char
getChar = hGetChar stdin

-- | Reads a line from standard input.
getLine :: IO String
getLine = hGetLine stdin

-- | All of standard input, read as it is needed.
getContents :: IO String
getContents = hGetContents stdin

-- | All of standard input, read now.
getContents' :: IO String
getContents' = hGetContents' stdin

-- | Turns standard input into standard output, lazily.
interact :: (String -> String) -> IO ()
interact f = getContents >>= putStr . f

-- | A file's text, read as it is needed.
readFile :: FilePath -> IO String
readFile path = openFile path ReadMode >>= hGetContents

-- | A file's text, read now.
readFile' :: FilePath -> IO String
readFile' path = withFile path ReadMode hGetContents'

-- | Replaces a file's text.
writeFile :: FilePath -> String -> IO ()
writeFile path text = withFile path WriteMode (`hPutStr` text)

-- | Adds text to the end of a file.
appendFile :: FilePath -> String -> IO ()
appendFile path text = withFile path AppendMode (`hPutStr` text)

-- | Reads a value from a line of standard input.
readLn :: Read a => IO a
readLn = getLine >>= readIO

-- | 'Text.Read.read' that fails with an 'IOError'.
readIO :: Read a => String -> IO a
readIO text = case [x | (x, rest) <- reads text, ("", "") <- lex rest] of
  [x] -> pure x
  [] -> failIO "Prelude.readIO: no parse"
  _ -> failIO "Prelude.readIO: ambiguous parse"

-- | Whether input can be read without waiting.
hReady :: Handle -> IO Bool
hReady handle = hWaitForInput handle 0

-- | Opens a text file for an action, and closes it whatever happens.
withFile :: FilePath -> IOMode -> (Handle -> IO r) -> IO r
withFile path mode = bracket (openFile path mode) hClose

-- | Opens a binary file for an action, and closes it whatever happens.
withBinaryFile :: FilePath -> IOMode -> (Handle -> IO r) -> IO r
withBinaryFile path mode = bracket (openBinaryFile path mode) hClose

-- | Makes a new file that only its owner can use, in a folder and named after a template.
openTempFile, openBinaryTempFile :: FilePath -> String -> IO (FilePath, Handle)
openTempFile = openTemporary "openTempFile" False 0o600
openBinaryTempFile = openTemporary "openBinaryTempFile" True 0o600

-- | Makes a new file with the usual permissions, in a folder and named after a template.
openTempFileWithDefaultPermissions, openBinaryTempFileWithDefaultPermissions ::
  FilePath -> String -> IO (FilePath, Handle)
openTempFileWithDefaultPermissions = openTemporary "openTempFileWithDefaultPermissions" False 0o666
openBinaryTempFileWithDefaultPermissions = openTemporary "openBinaryTempFileWithDefaultPermissions" True 0o666

-- | The locale's encoding when the program starts.
localeEncoding :: TextEncoding
localeEncoding = initLocaleEncoding

-- | Gives an action its own result, which it must not evaluate.
fixIO :: (a -> IO a) -> IO a
fixIO action = do
  box <- newEmptyMVar
  early <- unsafeDupableInterleaveIO (readMVar box `catch` \BlockedIndefinitelyOnMVar -> throwIO FixIOException)
  result <- action early
  result <$ putMVar box result
