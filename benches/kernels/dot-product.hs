-- args: 4000000 100
-- Dot products of one vector with shifted parts of another. Every sum is exact.
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import System.Environment (getArgs)

dot :: U.Vector Double -> U.Vector Double -> Double
dot xs ys = P.fold (+) 0 (P.zipWith (*) xs ys)

main :: IO ()
main = do
  [n, rounds] <- map read <$> getArgs
  let !xs = P.generate n (\i -> fromIntegral (i `rem` 7))
      !ys = P.generate (n + rounds) (\i -> fromIntegral (i `rem` 11))
  print (truncate (sum [dot xs (U.drop shift ys) | shift <- [0 .. rounds - 1]]) :: Int)
