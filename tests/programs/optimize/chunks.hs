-- Lists are made many cells at a time while their input is evaluated. That must never do what can fail or loop.
import Control.Exception (ArithException, evaluate, try)

{-# NOINLINE built #-}
built :: [Int] -> [Int]
built xs = sum xs `seq` xs

{-# NOINLINE append #-}
append :: [a] -> [a] -> [a]
append [] ys = ys
append (x : xs) ys = x : append xs ys

{-# NOINLINE divisorsOf #-}
divisorsOf :: Int -> [Int] -> [Int]
divisorsOf _ [] = []
divisorsOf n (d : ds) = if n `rem` d == 0 then d : divisorsOf n ds else divisorsOf n ds

{-# NOINLINE doubled #-}
doubled :: [a] -> [a]
doubled [] = []
doubled (x : xs) = x : x : doubled xs

data Tree = Leaf | Node Tree !Int Tree

{-# NOINLINE grow #-}
grow :: Int -> Int -> Tree
grow 0 _ = Leaf
grow depth n = Node (grow (depth - 1) (2 * n)) n (grow (depth - 1) (2 * n + 1))

total :: Tree -> Int
total Leaf = 0
total (Node left n right) = total left + n + total right

main :: IO ()
main = do
  print [sum (append (built [1 .. n]) [100]) | n <- [0, 1, 15, 16, 17, 18, 33, 200]]
  print (take 5 (append (built [1 .. 5]) undefined))
  print (take 3 (append (1 : 2 : 3 : undefined) [4 :: Int]))
  print (take 4 (divisorsOf 12 (built [1, 2, 5, -3, 4, 0, 6])))
  try (evaluate (length (divisorsOf 12 (built [1, 2, 3, 0, 6])))) >>= \result -> print (result :: Either ArithException Int)
  let ring = 5 : 7 : ring
  print (take 3 (divisorsOf 6 (append (built [1, 2, 3]) ring)), take 3 (divisorsOf 6 (1 : 2 : 3 : ring)))
  print (sum (take 101 (doubled ring)), length (doubled (built [1 .. 300])))
  print (total (grow 9 1))
