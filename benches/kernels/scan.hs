-- args: 4000000 60
-- Prefix sums of prefix sums.
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import System.Environment (getArgs)

main :: IO ()
main = do
  [n, rounds] <- map read <$> getArgs
  let go :: Int -> U.Vector Int -> U.Vector Int
      go left !xs = if left == 0 then xs else go (left - 1) (P.scan (+) 0 xs)
  print (U.last (go rounds (P.generate n (`rem` 7))))
