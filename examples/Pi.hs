-- | Integrates 4 / (1 + x²) from 0 to 1 by the midpoint rule, as one kernel.
--
-- > idler run examples/Pi.hs [STRIPS]
module Main (main) where

import Data.Maybe (listToMaybe)
import qualified Data.Vector.Parallel as P
import System.Environment (getArgs)

area :: Int -> Double
area strips = P.fold (+) 0 (P.generate strips height) * width
  where
    width = 1 / fromIntegral strips
    height i = let x = (fromIntegral i + 0.5) * width in 4 / (1 + x * x)

main :: IO ()
main = getArgs >>= print . area . maybe 100_000_000 read . listToMaybe
