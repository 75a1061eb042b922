-- Names from later versions of base are there, and give way to a program's own. The output is from reasoning.
import Data.Bits
import Data.Function
import Data.List hiding (foldl')
import Data.Ord
import qualified Data.Ord as Later

clamp :: Int -> Int
clamp = max 0

main = do
  print (clamp (-1), map (Later.clamp (1, 3)) [0, 2, 4], foldl' (-) 9 [1, 2], liftA2 (,) "a" "bc")
  print (unsnoc "abc", unsnoc "", map ("ab" !?) [-1, 1, 2], take 2 . fst <$> unsnoc [1 ..])
  print (applyWhen True succ 'a', 1 .<<. 4 .^. 3 :: Int, oneBits :: Int)
