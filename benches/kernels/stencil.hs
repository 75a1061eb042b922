-- args: 1000 200
-- Heat spreads over a square plate, whose edge keeps its temperature.
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import System.Environment (getArgs)

step :: Int -> U.Vector Double -> U.Vector Double
step side plate = P.generate (side * side) cell
  where
    cell i
      | row == 0 || column == 0 || row == side - 1 || column == side - 1 = plate U.! i
      | otherwise = 0.25 * (plate U.! (i - side) + plate U.! (i - 1) + plate U.! (i + 1) + plate U.! (i + side))
      where
        (row, column) = i `quotRem` side

main :: IO ()
main = do
  [side, steps] <- map read <$> getArgs
  let go :: Int -> U.Vector Double -> U.Vector Double
      go left !plate = if left == 0 then plate else go (left - 1) (step side plate)
      final = go steps (P.generate (side * side) (\i -> fromIntegral (i `rem` 101)))
  print (truncate (1e6 * final U.! (side * side `quot` 3)) :: Int)
