-- flags: --max-heap 16M
-- skip: stress unoptimised
-- Each of these vectors would be larger than the heap, if it were made.
import qualified Data.Vector.Unboxed as U

squares :: Int -> U.Vector Int
squares n = U.map (\i -> i * i `rem` 1009) (U.enumFromN 0 n)

main :: IO ()
main = do
  let n = 3000000
  print (U.sum (U.filter even (squares n)))
  print (U.maximum (U.zipWith (-) (U.generate n (`rem` 77)) (U.replicate n 3)))
  print (U.length (U.takeWhile (< n) (U.scanl' (+) 0 (U.replicate (n + 1) 1))))
