-- args: par 6 3
-- bench-args: par 16 700
-- Repeated folds over a tree, with a spark at every node (par) or with none (seq).
import Control.Parallel (par, pseq)
import Data.Bits ((.&.))
import System.Environment (getArgs)
import System.Exit (die)

data Tree a = Leaf a | Fork (Tree a) (Tree a)

build :: Int -> Int -> Tree Int
build 1 seed = Leaf (seed `mod` 1000)
build size seed = Fork (build share (next seed)) (build (size - share) (next (seed + 1)))
  where
    share = max 1 (size * (3 + seed `mod` 5) `div` 10)
    next s = s * 48271 `mod` 2147483647

foldSeq, foldPar :: (b -> b -> b) -> (a -> b) -> Tree a -> b
foldSeq combine leaf = go
  where
    go (Leaf x) = leaf x
    go (Fork l r) = combine (go l) (go r)
foldPar combine leaf = go
  where
    go (Leaf x) = leaf x
    go (Fork l r) = let {a = go l; b = go r} in a `par` (b `pseq` combine a b)

mix :: Int -> Int -> Int
mix a b = (31 * a + b) .&. 0xfffff

main :: IO ()
main = do
  [mode, logSize, rounds] <- getArgs
  let tree = build (2 ^ (read logSize :: Int)) 1
  digest <- case mode of
    "par" -> pure (\k -> foldPar mix (* k) tree)
    "seq" -> pure (\k -> foldSeq mix (* k) tree)
    _ -> die "usage: tree-fold (par|seq) LOG-SIZE ROUNDS"
  let digests = map digest [1 .. read rounds]
  print (take 3 digests)
  print (sum digests)
