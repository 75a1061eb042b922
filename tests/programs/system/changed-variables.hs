-- skip: stg tim
-- A child is sought on its parent's PATH, whatever environment it is given, and the local zone follows TZ.
import Control.Monad
import Data.Time
import System.Directory
import System.Environment
import System.IO.Error
import System.Process

main :: IO ()
main = do
  createDirectory "bin"
  writeFile "bin/own-tool" "#!/bin/sh\necho $WORD\n"
  getPermissions "bin/own-tool" >>= setPermissions "bin/own-tool" . setOwnerExecutable True
  folder <- makeAbsolute "bin"
  let attempt variables = tryIOError (readCreateProcess (proc "own-tool" []) {env = Just variables} "")
  attempt [("PATH", folder)] >>= print . either isDoesNotExistError (const False)
  setEnv "PATH" ("/nowhere:" ++ folder)
  attempt [("WORD", "found")] >>= print
  forM_ ["AAA-3", "BBB5"] $ \zone -> setEnv "TZ" zone >> getCurrentTimeZone >>= print . timeZoneMinutes
