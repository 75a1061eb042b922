-- A suffix on an encoding's name says what becomes of bad bytes and characters.
-- stderr: before-after
import Control.Monad
import Debug.Trace
import GHC.IO.Encoding
import System.IO
import System.IO.Error

readAs :: String -> String -> IO (Either IOError String)
readAs name bytes = do
  withBinaryFile "data" WriteMode (`hPutStr` bytes)
  encoding <- mkTextEncoding name
  tryIOError (withFile "data" ReadMode (\h -> hSetEncoding h encoding >> hGetContents' h))

writeAs :: String -> String -> IO (Either IOError String)
writeAs name text = tryIOError $ do
  encoding <- mkTextEncoding name
  withFile "data" WriteMode (\h -> hSetEncoding h encoding >> hPutStr h text)
  withBinaryFile "data" ReadMode hGetContents'

main :: IO ()
main = do
  forM_ (liftM2 (++) ["UTF-8", "ASCII", "ISO-8859-1"] ["", "//IGNORE", "//TRANSLIT", "//ROUNDTRIP"]) $ \name -> do
    putStrLn name
    readAs name "a\xFF\xC3\xA9z\xE2\x82" >>= print
    writeAs name "a\xDCFF\233z" >>= print
  readAs "UTF-16//TRANSLIT" "\xFF\xFE\&a\0b" >>= print
  -- A character that straddles the end of a buffer is not a bad one.
  forM_ ["UTF-8//IGNORE", "UTF-8//ROUNDTRIP"] $ \name ->
    readAs name (replicate 16383 'a' ++ "\xE2\x82\xAC") >>= print . fmap (drop 16382)
  tryIOError (mkTextEncoding "UTF-8//OTHER") >>= print
  withFile "data" WriteMode $ \h -> do
    hSetEncoding h latin1
    tryIOError (hPutChar h '\x20AC') >>= print
    hSetBuffering h NoBuffering
    tryIOError (hPutStr h "\x20AC") >>= print
  traceIO "before\xD800-after"
  setFileSystemEncoding utf8 >> setForeignEncoding utf8
