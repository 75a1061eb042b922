-- args: one two
-- Arguments and variables can be read, and replaced for a while.
import System.Environment
import System.IO.Error

main :: IO ()
main = do
  withArgs ["other"] (withProgName "bin/name" ((,) <$> getProgName <*> getArgs)) >>= print
  getArgs >>= print
  setEnv "IDLER_TEST_VARIABLE" "a=\233"
  getEnvironment >>= print . lookup "IDLER_TEST_VARIABLE"
  setEnv "IDLER_TEST_VARIABLE" ""
  tryIOError (getEnv "IDLER_TEST_VARIABLE") >>= print
  tryIOError (setEnv "a=b" "c") >>= print
