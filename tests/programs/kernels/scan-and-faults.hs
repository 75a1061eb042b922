-- args: 1000003
-- skip: stress unoptimised
-- Haskell's integer division, prefix sums, empty input, and exceptions out of a kernel.
import Control.Exception
import Data.Bits
import qualified Data.Vector.Parallel as P
import qualified Data.Vector.Unboxed as U
import System.Environment (getArgs)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let xs = P.generate n (\i -> (i * 7919 - n) `mod` 101 - 50) :: U.Vector Int
      sums = P.scan (+) 0 xs
  print (U.take 5 sums, U.last sums)
  print (P.fold xor 0 (P.zipWith (\x s -> (x `div` 7) * s + (s `rem` 5) `shiftL` 3) xs sums))
  print (P.fold (+) 0 (P.generate (n - n) id), P.scan (+) 0 (U.empty :: U.Vector Int))
  divided <- try (evaluate (P.fold (+) 0 (P.map (1000 `div`) xs)))
  print (divided :: Either ArithException Int)
  outside <- try (evaluate (P.fold (+) 0 (P.generate n (\i -> xs U.! (i + 1)))))
  putStrLn (either (\(SomeException _) -> "index out of bounds") show outside)
