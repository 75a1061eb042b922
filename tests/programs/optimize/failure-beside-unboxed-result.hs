-- A function whose first way out is a shared error, and whose result is returned unboxed.
import Control.Exception
import Data.Array

neighbours :: Array (Int, Int) Double -> Int -> Int -> Double
neighbours grid i j = grid ! (i - 1, j) + grid ! (i + 1, j) + grid ! (i, j - 1) + grid ! (i, j + 1)
{-# NOINLINE neighbours #-}

tooSmall :: a
tooSmall = error "too small"
{-# NOINLINE tooSmall #-}

halved :: Int -> Double -> Double
halved n x
  | n < 0 = tooSmall
  | n > 100 = tooSmall
  | n == 0 = x * 2
  | otherwise = 1 + halved (n - 1) (x / 2)

main :: IO ()
main = do
  print (neighbours (listArray ((0, 0), (2, 2)) [1 ..]) 1 1)
  mapM_ (\n -> print (halved n 8) `catch` \(ErrorCall message) -> putStrLn message) [3, -1, 0, 101]
