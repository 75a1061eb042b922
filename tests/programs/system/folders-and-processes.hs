-- skip: stg tim
-- Folders are made, copied into, listed and removed, and child processes are fed and waited for.
import Control.Exception
import Control.Monad
import Data.List (sort)
import System.Directory
import System.IO
import System.Process

attempt :: IO a -> IO ()
attempt action = void action `catch` \e -> print (e :: IOException)

main :: IO ()
main = do
  createDirectoryIfMissing True "a/b/c"
  writeFile "a/one" "text"
  copyFile "a/one" "a/b/two"
  renameFile "a/b/two" "a/two"
  createDirectoryLink "b" "a/link"
  listDirectory "a" >>= print . sort
  mapM ($ "a/link") [doesFileExist, doesDirectoryExist, pathIsSymbolicLink] >>= print
  canonicalizePath "a/link/c/new" >>= makeRelativeToCurrentDirectory >>= putStrLn
  (,) <$> getFileSize "a/two" <*> getPermissions "a/two" >>= print
  mapM_ attempt [createDirectory "a", removeDirectory "a", removeFile "absent", void (listDirectory "absent")]
  readCreateProcess (shell "cat two -; echo $NAME") {cwd = Just "a", env = Just [("NAME", "value")]} " and " >>= putStr
  readProcessWithExitCode "sh" ["-c", "echo out; echo err >&2; exit 3"] "" >>= print
  -- More than a pipe holds, in every direction at once; then a child that reads none of it.
  (_, copied, echoed) <- readProcessWithExitCode "sh" ["-c", "yes | head -c 70000 >&2; cat"] (replicate 150000 'x')
  print (length copied, length echoed)
  readProcess "echo" ["unread"] (replicate 150000 'x') >>= putStr
  attempt (callProcess "sh" ["-c", "exit 2"])
  (Just input, _, _, child) <- createProcess (proc "cat" []) {std_in = CreatePipe}
  getProcessExitCode child >>= print
  terminateProcess child
  waitForProcess child >>= print
  hClose input
  removeDirectoryRecursive "a"
  doesPathExist "a" >>= print
