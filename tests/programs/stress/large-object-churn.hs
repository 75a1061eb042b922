-- args: 100 100000 200
-- flags: --max-heap 16M
-- Gigabytes of short-lived big arrays and Integers are reclaimed though little else is allocated.
import Control.Monad (foldM)
import Data.Array.IO
import Data.Bits (popCount, shiftL)
import Data.List (foldl')
import System.Environment (getArgs)

-- Sizes vary, so a freed block seldom fits the next request exactly.
scratch :: Int -> Int -> Int -> IO Int
scratch size acc r = do
  let top = size + r * 7919 `rem` size
  flat <- newArray (0, top) r :: IO (IOUArray Int Int)
  boxed <- newArray (0, top `div` 8) acc :: IO (IOArray Int Int)
  writeArray flat (acc `rem` top) 1
  a <- readArray flat top
  b <- readArray boxed (top `div` 8)
  pure $! (a + b * 31) `rem` 1000003

main :: IO ()
main = do
  [rounds, size, products] <- map read <$> getArgs
  foldM (scratch size) 1 [1 .. rounds] >>= print
  let seed = (1 `shiftL` (4 * size)) - 12345 :: Integer
      grown = foldl' (\x k -> x * toInteger k + 1) seed [1 .. products]
  print (grown `mod` 1000000007, popCount grown)
