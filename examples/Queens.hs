-- | Counts the ways to place queens on a board so that none attacks another. There is a 'par' at
-- every node of the search and no cut-off: a spark costs little until another worker takes it.
--
-- > idler run examples/Queens.hs [LARGEST-BOARD]
module Main (main) where

import Control.Monad (forM_)
import Control.Parallel (par, pseq)
import Data.Bits (bit, complement, shiftL, shiftR, xor, (.&.), (.|.))
import Data.Maybe (listToMaybe)
import System.Environment (getArgs)
import Text.Printf (printf)

-- | The squares of the next row that are attacked from above, and along each diagonal.
data Attacks = Attacks !Int !Int !Int

solutions :: Int -> Int
solutions size = fill (Attacks 0 0 0)
  where
    row = bit size - 1
    fill attacks@(Attacks straight left right)
      | straight == row = 1
      | otherwise = try attacks (row .&. complement (straight .|. left .|. right))
    try _ 0 = 0
    try attacks@(Attacks straight left right) free = elsewhere `par` here `pseq` here + elsewhere
      where
        square = free .&. negate free
        here = fill (Attacks (straight .|. square) ((left .|. square) `shiftL` 1) ((right .|. square) `shiftR` 1))
        elsewhere = try attacks (free `xor` square)

main :: IO ()
main = do
  largest <- maybe 15 read . listToMaybe <$> getArgs
  forM_ [4 .. largest] $ \size -> printf "%2d queens: %9d solutions\n" size (solutions size)
