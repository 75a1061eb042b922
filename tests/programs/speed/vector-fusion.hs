-- args: 5000 2
-- max-allocated-mb: 0.2
-- bench-args: 2000000 20
-- Data.Vector pipelines that run without intermediate arrays once they are fused.
import Data.Bits (popCount, shiftR, xor, (.&.))
import qualified Data.Vector.Unboxed as U
import System.Environment (getArgs)

samples :: Int -> U.Vector Int
samples n = U.map (\s -> s `shiftR` 16 .&. 1023) (U.iterateN n (\s -> (s * 1103515245 + 12345) .&. 0x7fffffff) 42)

correlation :: U.Vector Int -> Int -> Int
correlation xs lag = U.sum (U.zipWith (*) centred (U.map (subtract 512) (U.drop lag xs)))
  where
    centred = U.map (subtract 512) xs

peaks :: U.Vector Int -> Int -> Int
peaks xs level = U.length (U.filter id (U.zipWith3 isPeak xs (U.drop 1 xs) (U.drop 2 xs)))
  where
    isPeak a b c = b > level && b > a && b > c

highWater :: U.Vector Int -> Int -> Int
highWater xs drain = U.maximum (U.scanl' (\level x -> max 0 (level + x - drain)) 0 xs)

grayWeight :: Int -> Int -> Int
grayWeight n k = U.sum . U.map popCount . U.filter (\g -> g .&. 7 == k .&. 7) . U.map gray $ U.enumFromN k n
  where
    gray i = i `xor` (i `shiftR` 1)

histogram :: U.Vector Int -> U.Vector Int
histogram = U.accumulate (+) (U.replicate 8 0) . U.imap (\i x -> (x `shiftR` 7, i .&. 3))

main :: IO ()
main = do
  [n, rounds] <- map read <$> getArgs
  let xs = samples n
  print (maximum [(correlation xs lag, lag) | lag <- [1 .. rounds]])
  print (sum [peaks xs (20 * k) | k <- [1 .. rounds]])
  print (sum [highWater xs (500 + k) | k <- [1 .. rounds]])
  print (sum [grayWeight n k | k <- [1 .. rounds]])
  print (U.toList (histogram xs))
