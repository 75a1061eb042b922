-- args: 10 3
-- bench-args: 27 8
-- Divide and conquer with par and pseq: counts the ways to split weights into two near-equal heaps.
import Control.Parallel (par, pseq)
import System.Environment (getArgs)

data Tally = Tally {exact :: !Int, close :: !Int} deriving (Show)

instance Semigroup Tally where
  Tally a b <> Tally c d = Tally (a + c) (b + d)

weights :: Int -> [Int]
weights n = take n [1 + s `div` 65536 `mod` 500 | s <- tail (iterate next 11)]
  where
    next s = (s * 1103515245 + 12345) `mod` 2147483648

splits :: Int -> [Int] -> Tally
splits difference [] = Tally (fromEnum (abs difference <= 1)) (fromEnum (abs difference <= 100))
splits difference (w : ws) = splits (difference + w) ws <> splits (difference - w) ws

parSplits :: Int -> Int -> [Int] -> Tally
parSplits depth difference (w : ws)
  | depth > 0 = left `par` (right `pseq` left <> right)
  where
    left = parSplits (depth - 1) (difference + w) ws
    right = parSplits (depth - 1) (difference - w) ws
parSplits _ difference ws = splits difference ws

main :: IO ()
main = do
  [count, depth] <- map read <$> getArgs
  print (sum (weights count))
  print (parSplits depth 0 (weights count))
