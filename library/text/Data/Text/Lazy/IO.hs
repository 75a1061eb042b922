-- | Reading and writing lazy text, in the encoding of the handle.
module Data.Text.Lazy.IO
  ( readFile, writeFile, appendFile, hGetContents, hGetLine, hPutStr, hPutStrLn
  , interact, getContents, getLine, putStr, putStrLn
  ) where

import qualified Data.Text as Strict (empty, null)
import qualified Data.Text.IO as Strict
import Data.Text.Lazy.Internal
import GHC.IO.LazyInput
import System.IO (Handle, IOMode (..), hClose, openFile, stdin, stdout, withFile)
import Prelude hiding (appendFile, getContents, getLine, interact, putStr, putStrLn, readFile, writeFile)

-- | A file's text, read as it is needed.
readFile :: FilePath -> IO Text
readFile path = openFile path ReadMode >>= hGetContents

-- | Replaces a file's text, or adds to it.
writeFile, appendFile :: FilePath -> Text -> IO ()
writeFile path text = withFile path WriteMode (`hPutStr` text)
appendFile path text = withFile path AppendMode (`hPutStr` text)

-- | The rest of the input, read as it is needed. The handle is closed at its end.
hGetContents :: Handle -> IO Text
hGetContents handle = readLazily $ do
  part <- Strict.hGetChunk handle
  if Strict.null part then mempty <$ hClose handle else chunk part <$> hGetContents handle

-- | Reads a line, and drops its end.
hGetLine :: Handle -> IO Text
hGetLine = fmap (`chunk` mempty) . Strict.hGetLine

-- | Writes the chunks as they are evaluated, without and with a line end.
hPutStr, hPutStrLn :: Handle -> Text -> IO ()
hPutStr handle = foldrChunks (\part rest -> Strict.hPutStr handle part >> rest) (pure ())
hPutStrLn handle text = hPutStr handle text >> Strict.hPutStrLn handle Strict.empty

-- | Turns standard input into standard output, lazily.
interact :: (Text -> Text) -> IO ()
interact f = getContents >>= putStr . f

-- | Reads all of standard input lazily, or one line.
getContents, getLine :: IO Text
getContents = hGetContents stdin
getLine = hGetLine stdin

-- | Writes to standard output, without and with a line end.
putStr, putStrLn :: Text -> IO ()
putStr = hPutStr stdout
putStrLn = hPutStrLn stdout
