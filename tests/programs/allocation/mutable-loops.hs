-- args: 3000000
-- max-allocated-mb: 4
-- skip: stress unoptimised
-- Loops over an array or a vector make nothing but the array.
import Control.Monad
import Data.Array.ST
import Data.Array.Unboxed
import qualified Data.Vector.Unboxed as U
import System.Environment

sieve :: Int -> UArray Int Bool
sieve n = runSTUArray $ do
  marks <- newArray (2, n) True
  forM_ (takeWhile (\p -> p * p <= n) [2 ..]) $ \p -> do
    isPrime <- readArray marks p
    when isPrime $ forM_ [p * p, p * p + p .. n] $ \multiple -> writeArray marks multiple False
  pure marks

main = do
  [n] <- map read <$> getArgs
  print (length (filter id (elems (sieve n))))
  print (U.sum (U.zipWith (*) (U.map (`mod` 10) (U.enumFromTo 1 n)) (U.generate n (`mod` 3))))
