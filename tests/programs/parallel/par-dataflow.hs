{-# LANGUAGE BangPatterns #-}
-- args: 4 5 60
-- bench-args: 8 16 1400000
-- A dataflow network of IVars: each cell waits for two cells of the layer above; parMap finishes off.
import Control.Monad (forM_, replicateM)
import Control.Monad.Par
import Data.Bits (shiftR, xor)
import Data.Word (Word64)
import System.Environment (getArgs)

-- A random walk in the plane, giving its last state and its greatest squared distance from home.
walk :: Int -> Word64 -> (Word64, Int)
walk = go 0 0 0
  where
    go :: Int -> Int -> Int -> Int -> Word64 -> (Word64, Int)
    go !_ !_ !far 0 !seed = (seed, far)
    go x y far n seed = case seed `shiftR` 62 of
      0 -> continue (x + 1) y
      1 -> continue (x - 1) y
      2 -> continue x (y + 1)
      _ -> continue x (y - 1)
      where
        continue x' y' = go x' y' (max far (x * x + y * y)) (n - 1) (seed * 6364136223846793005 + 1442695040888963407)

cell :: Int -> IVar (Word64, Int) -> IVar (Word64, Int) -> IVar (Word64, Int) -> Par ()
cell steps left right out = do
  (a, farA) <- get left
  (b, farB) <- get right
  let (seed, far) = walk (steps `div` 2 + fromIntegral (a `shiftR` 33) `mod` steps) (a `xor` (b `shiftR` 7))
  put out (seed, far + max farA farB)

network :: Int -> Int -> Int -> Par [(Word64, Int)]
network depth width steps = do
  layers <- replicateM (depth + 1) (replicateM width new)
  forM_ (zip layers (tail layers)) $ \(above, layer) ->
    forM_ (zip3 above (tail (cycle above)) layer) $ \(left, right, out) -> fork (cell steps left right out)
  forM_ (zip [1 ..] (head layers)) $ \(i, input) -> put input (i * 11400714819323198485, 0)
  mapM get (last layers)

main :: IO ()
main = do
  [depth, width, steps] <- map read <$> getArgs
  let (outputs, extras) = runPar $ do
        results <- network depth width steps
        finals <- parMap (snd . walk steps . fst) results
        pure (results, finals)
  print (foldr1 xor (map fst outputs))
  print (maximum (map snd outputs), sum extras)
