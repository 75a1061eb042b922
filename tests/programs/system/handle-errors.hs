-- Each misuse of a handle or a file fails with GHC's message.
import Control.Exception
import Control.Monad
import System.IO

attempt :: IO a -> IO ()
attempt action = void action `catch` \e -> print (e :: SomeException)

main :: IO ()
main = do
  mapM_ attempt [readFile "absent", readFile "."]
  mapM_ attempt [writeFile "." "", appendFile "absent/x" "", withBinaryFile "absent" ReadMode hClose]
  out <- openFile "data" WriteMode
  print out
  hShow out >>= putStrLn
  hPutStr out "kept"
  attempt (openFile "data" ReadMode)
  attempt (hGetLine out)
  attempt (hGetContents out)
  attempt (hIsEOF out)
  attempt (hPutStr out "\xD800")
  attempt (hSeek out AbsoluteSeek (-1))
  attempt (hSetBuffering out (BlockBuffering (Just 0)))
  hClose out >> hClose out
  mapM_ attempt [hPutStr out "x", hFlush out, void (hTell out), void (hGetBuffering out)]
  input <- openFile "data" ReadMode
  attempt (writeFile "data" "refused")
  hGetLine input >>= putStrLn
  attempt (hGetChar input)
  attempt (hReady input)
  rest <- hGetContents input
  attempt (hGetLine input)
  mapM ($ input) [hIsOpen, hIsClosed] >>= print
  hClose input
  attempt (evaluate rest)
  withFile "data" AppendMode (\h -> attempt (hSeek h AbsoluteSeek 0))
  attempt (hFlush stdin)
  attempt (mkTextEncoding "unheard-of")
  attempt (readIO "x" :: IO Int)
  attempt (fixIO evaluate `catch` \SomeException {} -> fail "cyclic" :: IO ())
