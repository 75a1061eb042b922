-- args: 1
-- bench-args: 8
-- Irregular work in the Par monad: spawn and get over the top of an alpha-beta search of four-in-a-row.
import Control.Monad.Par
import Data.Bits
import Data.Word (Word64)
import System.Environment (getArgs)

-- Seven bits to a column; the first board holds the stones of the player to move.
data Position = Position !Word64 !Word64

moves :: Position -> [(Int, Position)]
moves (Position mine theirs) =
  [ (column, Position theirs (mine .|. landing))
  | column <- [3, 2, 4, 1, 5, 0, 6]
  , let landing = ((mine .|. theirs) + bit (7 * column)) .&. (63 `shiftL` (7 * column))
  , landing /= 0
  ]

runs :: Int -> Word64 -> Int
runs len stones = sum [popCount (foldr1 (.&.) [stones `shiftR` (k * step) | k <- [0 .. len - 1]]) | step <- [1, 6, 7, 8]]

lost :: Position -> Bool
lost (Position _ theirs) = runs 4 theirs > 0

estimate :: Position -> Int
estimate (Position mine theirs) = worth mine - worth theirs
  where
    worth stones = runs 2 stones + 5 * runs 3 stones

alphaBeta :: Int -> Int -> Int -> Position -> Int
alphaBeta depth alpha beta position
  | lost position = -1000 - depth
  | depth == 0 = estimate position
  | otherwise = go alpha (map snd (moves position))
  where
    go best (next : rest)
      | best < beta = go (max best (negate (alphaBeta (depth - 1) (-beta) (-best) next))) rest
    go best _ = best

-- The first plies are searched in full, each move as its own task.
scoreMoves :: Int -> Int -> Position -> Par [(Int, Int)]
scoreMoves plies depth position = do
  futures <- mapM (spawn . score) (moves position)
  mapM get futures
  where
    score (column, next)
      | plies == 1 = pure (column, negate (alphaBeta depth (-9999) 9999 next))
      | otherwise = (\replies -> (column, negate (maximum (map snd replies)))) <$> scoreMoves (plies - 1) depth next

main :: IO ()
main = do
  [depth] <- map read <$> getArgs
  let scores = runPar (scoreMoves 2 depth (Position 0 0))
  print scores
  putStrLn ("best column " ++ show (snd (maximum [(score, column) | (column, score) <- scores])))
