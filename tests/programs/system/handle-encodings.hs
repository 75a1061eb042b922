-- Characters and line ends survive every encoding, also where they straddle a buffer's end.
import Control.Exception
import Control.Monad
import System.IO

roundTrip :: TextEncoding -> NewlineMode -> String -> IO ()
roundTrip encoding mode text = do
  let prepare h = hSetEncoding h encoding >> hSetNewlineMode h mode
  withFile "data" WriteMode (\h -> prepare h >> hPutStr h text)
  withFile "data" ReadMode $ \h -> do
    prepare h
    size <- hFileSize h
    first <- hGetLine h
    next <- hLookAhead h
    rest <- hGetContents h
    print (encoding, size, next, first ++ '\n' : rest == text)

main :: IO ()
main = do
  forM_ [utf8, utf8_bom, utf16, utf32, utf16le, utf16be, utf32le, utf32be] $ \encoding ->
    roundTrip encoding (NewlineMode CRLF CRLF) "a\233\n\19990\r\128512\r"
  roundTrip latin1 noNewlineTranslation "\255\r\n\128"
  forM_ ["\128512\nx", "abc\nx"] $ \ending -> do
    withFile "data" WriteMode (\h -> hSetFileSize h 16381 >> hSeek h SeekFromEnd 0 >> hPutStr h ending)
    withFile "data" ReadMode (\h -> hSeek h AbsoluteSeek 16380 >> hGetLine h >>= print >> hTell h >>= print)
  forM_ ["ok\xC0\x80", "ok\xED\xA0\x80", "ok\xE4\xB8", "ok\xF4\x90\x80\x80"] $ \bytes -> do
    withBinaryFile "data" WriteMode (`hPutStr` bytes)
    text <- readFile "data"
    putStrLn (take 2 text)
    print (length text) `catch` \e -> print (e :: IOException)
  withFile "data" ReadWriteMode $ \h -> do
    hSetFileSize h 0
    hPutStr h "one\ntwo\nsix\n"
    hSeek h AbsoluteSeek 0
    _ <- hGetLine h
    hPutStr h "TW"
    hGetLine h >>= putStrLn
    hSeek h RelativeSeek (-8)
    hGetContents' h >>= print
