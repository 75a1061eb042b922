-- | Draws part of the Mandelbrot set. 'parMap' makes a spark of each row; rows differ a great deal
-- in cost, and idle workers even that out by stealing.
--
-- > idler run examples/Mandelbrot.hs [SAMPLES]
module Main (main) where

import Control.Parallel.Strategies (parMap, rdeepseq)
import Data.Complex (Complex (..))
import Data.Maybe (listToMaybe)
import System.Environment (getArgs)

columns, rows, patience :: Int
columns = 100
rows = 40
patience = 2000

-- | How many steps a point takes to escape, up to 'patience'.
escapeTime :: Complex Double -> Int
escapeTime c = go 0 0
  where
    go steps z@(x :+ y)
      | steps == patience || x * x + y * y > 4 = steps
      | otherwise = go (steps + 1) (z * z + c)

-- | The character for a cell, from a square grid of samples inside it.
shade :: Int -> Int -> Int -> Char
shade samples row column = palette !! floor (darkness * fromIntegral (length palette - 1) + 0.01)
  where
    palette = " .:-=+*#%@"
    offsets = [fromIntegral i / fromIntegral samples | i <- [0 .. samples - 1]]
    point dx dy = position (-2.2) 0.8 columns column dx :+ position (-1.2) 1.2 rows row dy
    position low high count cell offset = low + (high - low) * (fromIntegral cell + offset) / fromIntegral count
    weight steps = logBase (fromIntegral patience) (fromIntegral steps) :: Double
    darkness = sum [weight (escapeTime (point dx dy)) | dx <- offsets, dy <- offsets] / fromIntegral (samples * samples)

main :: IO ()
main = do
  samples <- maybe 20 read . listToMaybe <$> getArgs
  mapM_ putStrLn (parMap rdeepseq (\row -> map (shade samples row) [0 .. columns - 1]) [0 .. rows - 1])
