-- args: par 17
-- bench-args: par 41
-- Doubly recursive nfib, with a spark at every call (par) or with none (seq).
import Control.Parallel (par, pseq)
import System.Environment (getArgs)
import System.Exit (die)

nfibSeq :: Int -> Int
nfibSeq n
  | n < 2 = 1
  | otherwise = left + right + 1
  where
    left = nfibSeq (n - 1)
    right = nfibSeq (n - 2)

nfibPar :: Int -> Int
nfibPar n
  | n < 2 = 1
  | otherwise = left `par` (right `pseq` left + right + 1)
  where
    left = nfibPar (n - 1)
    right = nfibPar (n - 2)

main :: IO ()
main = do
  args <- getArgs
  case args of
    ["par", n] -> print (nfibPar (read n))
    ["seq", n] -> print (nfibSeq (read n))
    _ -> die "usage: nfib (par|seq) N"
