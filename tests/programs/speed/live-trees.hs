-- args: 10 4
-- max-allocated-mb: 0.3
-- bench-args: 20 70
-- Garbage collection: short-lived trees and path copies beside a large tree that stays live.
import Data.List (foldl')
import System.Environment (getArgs)

data Tree a = Tip | Node (Tree a) a (Tree a)

instance Foldable Tree where
  foldr _ z Tip = z
  foldr f z (Node l x r) = foldr f (f x (foldr f z r)) l

grow :: Int -> Int -> Tree Int
grow 0 _ = Tip
grow depth label = Node (grow (depth - 1) (2 * label)) (label `mod` 1009) (grow (depth - 1) (2 * label + 1))

weigh :: Tree Int -> Int
weigh Tip = 1
weigh (Node l x r) = weigh l + x + weigh r

mirror :: Tree a -> Tree a
mirror Tip = Tip
mirror (Node l x r) = Node (mirror r) x (mirror l)

-- Follows the bits of the path and replaces the subtree at its end.
graft :: Int -> Int -> Tree a -> Tree a -> Tree a
graft 0 _ new _ = new
graft _ _ _ Tip = Tip
graft steps path new (Node l x r)
  | even path = let l' = below l in l' `seq` Node l' x r
  | otherwise = let r' = below r in r' `seq` Node l x r'
  where
    below = graft (steps - 1) (path `div` 2) new

renew :: Int -> (Tree Int, Int) -> Int -> (Tree Int, Int)
renew depth (tree, total) i = total' `seq` tree' `seq` (tree', total')
  where
    branch = mirror (grow (depth - 5) i)
    total' = total + weigh branch
    tree' = graft 5 (i * 13) branch tree

main :: IO ()
main = do
  [depth, rounds] <- map read <$> getArgs
  let original = grow depth 1
  print (weigh original)
  let (final, total) = foldl' (renew depth) (original, 0) [1 .. rounds]
  print total
  print (weigh final, length final, maximum original)
