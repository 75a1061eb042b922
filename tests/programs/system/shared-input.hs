-- A duplicate goes on where its source stands, and a semi-closed handle can still be asked about its terminal.
import GHC.IO.Handle
import System.IO
import System.IO.Error

main :: IO ()
main = do
  writeFile "data" "one\ntwo\n"
  withFile "data" ReadMode (\h -> hGetLine h >> hDuplicate h >>= hGetLine >>= putStrLn)
  withFile "data" ReadMode (\h -> hGetLine h >> hDuplicateTo h stdin >> getLine >>= putStrLn)
  h <- openFile "data" ReadMode
  _ <- hGetContents h
  hSetEcho h False
  mapM ($ h) [hIsTerminalDevice, hGetEcho] >>= print
  hClose h
  tryIOError (hGetEcho h) >>= print
