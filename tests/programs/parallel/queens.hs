-- args: par 6
-- bench-args: par 13
-- Counts placements of queens, with a spark for every queen placed (par) or with none (seq).
import Control.Parallel (par, pseq)
import System.Environment (getArgs)
import System.Exit (die)

safeColumns :: Int -> [Int] -> [Int]
safeColumns n placed = filter (\q -> clear q 1 placed) [1 .. n]
  where
    clear _ _ [] = True
    clear q distance (c : cs) = q /= c && abs (q - c) /= distance && clear q (distance + 1) cs

countSeq :: Int -> Int -> [Int] -> Int
countSeq _ 0 _ = 1
countSeq n rows placed = try (safeColumns n placed)
  where
    try [] = 0
    try (q : qs) = countSeq n (rows - 1) (q : placed) + try qs

countPar :: Int -> Int -> [Int] -> Int
countPar _ 0 _ = 1
countPar n rows placed = try (safeColumns n placed)
  where
    try [] = 0
    try (q : qs) = here `par` (others `pseq` here + others)
      where
        here = countPar n (rows - 1) (q : placed)
        others = try qs

main :: IO ()
main = do
  args <- getArgs
  case args of
    ["par", size] -> let n = read size in print (countPar n n [])
    ["seq", size] -> let n = read size in print (countSeq n n [])
    _ -> die "usage: queens (par|seq) N"
