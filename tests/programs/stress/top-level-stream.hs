-- args: 2000000
-- flags: --max-heap 16M
-- skip: stress
-- A top-level infinite list that is walked once must not be kept alive by its name.
{-# LANGUAGE BangPatterns #-}
import System.Environment (getArgs)

triangles :: [Int]
triangles = from 1 0
  where
    from !k !total = total : from (k + 1) ((total + k) `rem` 999983)
{-# NOINLINE triangles #-}

-- This one is used again afterwards, so it has to survive.
squares :: [Int]
squares = map (^ (2 :: Int)) [1 ..]
{-# NOINLINE squares #-}

countSmall :: Int -> Int -> [Int] -> Int
countSmall !found 0 _ = found
countSmall !found n (x : xs) = countSmall (if x < 1000 then found + 1 else found) (n - 1) xs
countSmall !found _ [] = found

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (sum (take 1000 squares))
  print (countSmall 0 n triangles)
  print (sum (take 2000 squares))
