-- The test of random kernels fills in the two names in capitals.
import Data.Bits
import Data.Int
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import GHC.Float
import System.Environment (getArgs)

-- NaNs may differ in their payloads.
bits :: Double -> Word
bits x = if isNaN x then 1 else fromIntegral (castDoubleToWord64 x)

tame :: Double -> Double
tame x = if abs x < 1e18 then x else 2.5

differences :: Int -> (Int -> (Int, Double, Float, Bool)) -> [Int]
differences n f = compared (P.generate n f) (U.generate n f)
{-# INLINE differences #-}

compared :: U.Vector (Int, Double, Float, Bool) -> U.Vector (Int, Double, Float, Bool) -> [Int]
compared these those = take 3 [i | i <- [0 .. U.length those - 1], exact (these U.! i) /= exact (those U.! i)]
  where
    exact (int, double, float, bool) = (int, bits double, bits (float2Double float), bool)
{-# NOINLINE compared #-}

main :: IO ()
main = do
  n <- (+ LENGTH) . length <$> getArgs
  let !width = n `div` 100
      !ints = U.generate n (\i -> (i * 6364136223846793005) `shiftR` (i `mod` 64))
      !shorts = U.map fromIntegral ints :: U.Vector Int32
      !finite = U.map (\x -> fromIntegral (x `rem` 100000) / 7) ints :: U.Vector Double
      !doubles = finite U.// zip [3, 90 ..] [0 / 0, 1 / 0, -1 / 0, -0, 5e-324, 1e308, 1e-40, 0.5, -1.5]
      !floats = U.map double2Float doubles
  print $ concat
    [ CHECKS
    ]
  print (bits (P.fold (+) 0 finite), U.foldl' (\hash x -> hash * 31 + bits x) 0 (P.scan (+) 0 finite))
