-- Fused lists give the same elements, and force no more of their sources.
import Control.Monad (forM_, when, zipWithM_)
import Data.List (foldl')

triangles :: Int -> [(Int, Int, Int)]
triangles n = [(a, b, c) | c <- [1 .. n], b <- [1 .. c], a <- [1 .. b], a * a + b * b == c * c]

main :: IO ()
main = do
  print (sum (map (* 3) (filter odd [1 .. 1000 :: Int])))
  print (foldl' (flip (:)) [] (concatMap (\n -> [n .. 3]) [1 .. 3 :: Int]))
  print (foldl (\_ x -> x) undefined (map negate [1 .. 4 :: Int]))
  print (length (triangles 30), take 2 (triangles maxBound))
  print (take 3 (map succ (1 : 2 : 3 : undefined)) :: [Int])
  print (take 4 (filter even ([1 .. 4] ++ [10 ..]) ++ undefined) :: [Integer])
  print (zip [1 :: Int ..] (takeWhile (< 20) (iterate (* 3) (1 :: Int))))
  print (any (> 2) (1 : 3 : undefined :: [Int]), 2 `elem` [1, 2 :: Int, undefined])
  print ([maxBound - 1 ..] :: [Int], sum [10, 8 .. -3 :: Int], sum ([1 .. 3] ++ map (* 2) [4 .. 6 :: Int]))
  forM_ [1 .. 3 :: Int] $ \i -> forM_ [i .. 3] $ \j -> when (odd (i + j)) (print (i, j))
  zipWithM_ (curry print) "ab" [1 :: Int ..]
