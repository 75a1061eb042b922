-- args: 200000
-- A right fold with a strict operator needs one stack frame per element.
import System.Environment (getArgs)

-- Neither associative nor commutative, so the fold cannot be turned around.
mix :: Int -> Int -> Int
mix x rest = (rest * 31 + x) `mod` 1000000007

-- The same recursion, through an unknown function.
foldRight :: (a -> b -> b) -> b -> [a] -> b
foldRight _ end [] = end
foldRight f end (x : xs) = f x (foldRight f end xs)
{-# NOINLINE foldRight #-}

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (foldr mix 0 [1 .. n])
  print (foldRight mix 1 [1 .. n `div` 4])
