-- A string may write to its own handle or throw while it is being written.
import Control.Exception
import System.IO
import System.IO.Unsafe

main :: IO ()
main = do
  putStrLn ("outer " ++ unsafePerformIO (putStrLn "inner" >> pure "end"))
  let broken = putStr ("whole\npart" ++ errorWithoutStackTrace "!") `catch` \(ErrorCall message) -> putStrLn message
  mapM_ (\mode -> hSetBuffering stdout mode >> broken) [BlockBuffering Nothing, LineBuffering, NoBuffering]
