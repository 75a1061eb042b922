-- args: 1000000
-- flags: --max-heap 16M
-- skip: stress
-- Holding the second half of a lazy pair must not keep the consumed first half alive.
import Data.List (foldl', partition)
import System.Environment (getArgs)

-- Kept out of line, so that both arguments arrive as suspended selections from the pair.
summarise :: [Int] -> [Int] -> IO ()
summarise huge small = do
  print (foldl' (+) 0 huge)
  print small
{-# NOINLINE summarise #-}

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let (front, back) = span (<= n) [1 .. n + 5]
  summarise front back

  let text = replicate n 'x' ++ "\nshort\n\nlast"
  mapM_ (print . length) (lines text)

  let (common, rare) = partition (\x -> x `rem` (n `div` 4) /= 0) [2 .. n]
  summarise common rare
