-- verdict: ok
-- A file in memory is the same under each of its names, and paths fail as they do on disk.
import Control.Monad
import GHC.IO.Exception (IOErrorType (..))
import System.Directory
import System.IO
import System.IO.Error

gives :: (Eq a, Show a) => IO a -> Either IOErrorType a -> IO ()
gives action wanted = do
  found <- either (Left . ioeGetErrorType) Right <$> tryIOError action
  unless (found == wanted) (fail (show found ++ " should be " ++ show wanted))

main = do
  createDirectory "named-folder/"
  writeFile "named-folder/../named-file" "one"
  readFile' "named-file" `gives` Right "one"
  appendFile "/proc/self/cwd/named-file" "two"
  readFile' "./named-folder//../named-file" `gives` Right "onetwo"
  pathIsSymbolicLink "/proc/self/cwd" `gives` Right True
  doesDirectoryExist "/proc/self/cwd" `gives` Right True
  readFile' "named-nothing/../named-file" `gives` Left NoSuchThing
  readFile' "named-file/" `gives` Left InappropriateType
  writeFile "named-file/below" "" `gives` Left InappropriateType
  renamePath "named-file" "named-folder" `gives` Left InappropriateType
  renamePath "named-file" "named-folder/../named-file"
  readFile' "named-file" `gives` Right "onetwo"
