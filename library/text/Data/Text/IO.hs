-- | Reading and writing text, in the encoding of the handle.
module Data.Text.IO
  ( readFile, writeFile, appendFile, hGetContents, hGetChunk, hGetLine, hPutStr, hPutStrLn
  , interact, getContents, getLine, putStr, putStrLn
  ) where

import qualified Data.ByteString.IO as B
import Data.Text.Encoding
import Data.Text.Internal
import GHC.IO.Encoding.Types (TextEncoding (..))
import GHC.IO.Exception
import GHC.IO.Handle.Input (takeSome)
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Types
import GHC.IORef
import System.IO (IOMode (..), stdin, stdout, withFile)
import qualified System.IO as IO
import Prelude hiding (appendFile, getContents, getLine, interact, putStr, putStrLn, readFile, writeFile)

-- | Runs the first action if the handle's bytes are a text's own, and otherwise the second, which translates.
ifPlainUtf8 :: Handle -> IO a -> IO a -> IO a
ifPlainUtf8 handle direct translating = do
  settings <- readIORef (handleSettings handle)
  if isUtf8 (encoding settings) && newlines settings == noNewlineTranslation then direct else translating

validated :: Either e Text -> IO Text
validated = either (const (failWith InvalidArgument "invalid byte sequence")) pure

-- | A file's text.
readFile :: FilePath -> IO Text
readFile path = withFile path ReadMode hGetContents

-- | Replaces a file's text, or adds to it.
writeFile, appendFile :: FilePath -> Text -> IO ()
writeFile path text = withFile path WriteMode (`hPutStr` text)
appendFile path text = withFile path AppendMode (`hPutStr` text)

-- | Reads the rest of the input, and closes the handle.
hGetContents :: Handle -> IO Text
hGetContents handle = ifPlainUtf8 handle
  (withReadableHandle "hGetContents" handle (B.takeRest handle >>= validated . decodeUtf8'))
  (IO.hGetContents handle >>= \string -> pure $! pack string)

-- | Reads some of the input, or nothing at its end.
hGetChunk :: Handle -> IO Text
hGetChunk handle = withReadableHandle "hGetChunk" handle (takeSome handle >>= \string -> pure $! pack string)

-- | Reads a line, and drops its end.
hGetLine :: Handle -> IO Text
hGetLine handle = ifPlainUtf8 handle
  (withReadableHandle "hGetLine" handle (B.takeLine handle >>= validated . decodeUtf8'))
  (pack <$> IO.hGetLine handle)

-- | Writes a text, without and with a line end.
hPutStr, hPutStrLn :: Handle -> Text -> IO ()
hPutStr handle text = ifPlainUtf8 handle (B.hPut handle (utf8Bytes text)) (IO.hPutStr handle (unpack text))
hPutStrLn handle text = ifPlainUtf8 handle (B.hPutStrLn handle (utf8Bytes text)) (IO.hPutStrLn handle (unpack text))

-- | Turns all of standard input into standard output.
interact :: (Text -> Text) -> IO ()
interact f = getContents >>= putStr . f

-- | Reads all of standard input, or one line.
getContents, getLine :: IO Text
getContents = hGetContents stdin
getLine = hGetLine stdin

-- | Writes to standard output, without and with a line end.
putStr, putStrLn :: Text -> IO ()
putStr = hPutStr stdout
putStrLn = hPutStrLn stdout
