-- args: 5000
-- exit: 1
-- stderr: <<loop>>
-- A value that depends on itself through a long cycle is reported: first caught, then fatal.
import Control.Exception
import Data.Array
import System.Environment (getArgs)

-- Each cell is one more than the cell it points to; a pointer outside the table ends the chain.
depths :: Int -> (Int -> Int) -> Array Int Int
depths n next = table
  where
    table = listArray (0, n - 1) [if next i < n then 1 + table ! next i else 0 | i <- [0 .. n - 1]]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (depths n (+ 1) ! 0)
  outcome <- try (evaluate (depths n (\i -> (i + 1) `mod` n) ! 0))
  case outcome of
    Left NonTermination -> putStrLn "caught a cycle"
    Right depth -> print depth
  print (depths n (\i -> (i + 7) `mod` n) ! 1)
  putStrLn "not reached"
