-- The work of small-gears.hs, with async and wait.
import Control.Concurrent.Async
import Control.Exception (evaluate)
import Control.Monad
import System.Environment

count :: Int
count = 1000000

shape :: String -> IO Int
shape name
  | name `elem` ["chain", "loop"] = foldM (\total i -> async (evaluate (total + i)) >>= wait) 0 [1 .. count]
  | otherwise = mapM (async . evaluate) [1 .. count] >>= fmap sum . mapM wait

main :: IO ()
main = getArgs >>= shape . concat >>= print
