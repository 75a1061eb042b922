-- | The edit distance between two strands of DNA, as a wavefront in the Par monad. The table is cut
-- into tiles, and each is a task that waits for the tiles above it and to its left. Nothing here
-- says in what order they run: that follows from the data.
--
-- > idler run examples/Alignment.hs [LENGTH]
module Main (main) where

import Control.Monad (foldM, forM_)
import Control.Monad.Par (IVar, Par, get, newFull, runPar, spawn)
import Data.List (foldl')
import Data.List.Split (chunksOf)
import Data.Maybe (listToMaybe)
import System.Environment (getArgs)
import System.Random (mkStdGen, randomRs)
import Text.Printf (printf)

-- | The distances along one side of a tile, from corner to corner.
type Edge = [Int]

-- | The bottom and the right edge of a tile.
type Tile = (Edge, Edge)

tileSize :: Int
tileSize = 200

-- | Fills a tile from its top and its left edge.
fillTile :: String -> String -> Edge -> Edge -> Tile
fillTile across down top left = reverse <$> foldl' addRow (top, [last top]) (zip down (drop 1 left))
  where
    addRow (above, right) (letter, first) = (row, end : right)
      where
        row = cells letter first across above
        !end = last row
    cells letter !before (other : others) (diagonal : above@(up : _)) =
      before : cells letter (min (diagonal + fromEnum (letter /= other)) (1 + min before up)) others above
    cells _ before _ _ = [before]

editDistance :: String -> String -> Int
editDistance across down = runPar $ do
  border <- mapM (\(_, edge) -> newFull (edge, [])) columns
  bottom <- foldM startRow border (pieces down)
  last . fst <$> get (last bottom)
  where
    columns = pieces across
    pieces strand =
      [(piece, [at .. at + length piece]) | (at, piece) <- zip [0, tileSize ..] (chunksOf tileSize strand)]
    startRow aboveRow (letters, edge) = newFull ([], edge) >>= startTiles letters (zip (map fst columns) aboveRow)

startTiles :: String -> [(String, IVar Tile)] -> IVar Tile -> Par [IVar Tile]
startTiles _ [] _ = pure []
startTiles down ((across, above) : others) left = do
  tile <- spawn (fillTile across down <$> (fst <$> get above) <*> (snd <$> get left))
  (tile :) <$> startTiles down others tile

-- | Drops, changes or doubles that many letters in a hundred.
mutate :: Int -> String -> String
mutate percent = concat . zipWith change (randomRs (0, 299) (mkStdGen percent))
  where
    change roll letter
      | roll >= 3 * percent = [letter]
      | otherwise = ["", if letter == 'A' then "C" else "A", [letter, letter]] !! (roll `mod` 3)

main :: IO ()
main = do
  size <- maybe 8000 read . listToMaybe <$> getArgs
  let strand = map ("ACGT" !!) (take size (randomRs (0, 3) (mkStdGen 2026)))
  printf "original      %s...\n" (take 48 strand)
  forM_ [2, 10, 30, 60] $ \percent -> do
    let mutant = mutate percent strand
    printf "%2d%% mutated   %s...  distance %d\n" percent (take 48 mutant) (editDistance strand mutant)
