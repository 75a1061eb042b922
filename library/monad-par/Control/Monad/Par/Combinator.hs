-- | Parallel maps, reductions and loops in any Par monad.
module Control.Monad.Par.Combinator
  ( parMap, parMapM, parMapReduceRangeThresh, parMapReduceRange, InclusiveRange (..), parFor
  ) where

import Control.Monad (foldM)
import Control.Monad.Par.Class
import GHC.Conc (numCapabilities)

-- | The numbers from the first to the second.
data InclusiveRange = InclusiveRange Int Int

-- | Maps with a task for each element.
parMap :: (Traversable t, NFData b, ParFuture iv p) => (a -> b) -> t a -> p (t b)
parMap f xs = mapM (spawnP . f) xs >>= mapM get

-- | 'parMap', for a function that is parallel itself.
parMapM :: (Traversable t, NFData b, ParFuture iv p) => (a -> p b) -> t a -> p (t b)
parMapM f xs = mapM (spawn . f) xs >>= mapM get

-- | Halves a range in parallel down to a width, and folds each piece from the given unit.
parMapReduceRangeThresh
  :: (NFData a, ParFuture iv p) => Int -> InclusiveRange -> (Int -> p a) -> (a -> a -> p a) -> a -> p a
parMapReduceRangeThresh width (InclusiveRange first final) f combine unit = go first final
  where
    go low high
      | high - low <= width = foldRange f combine unit low high
      | otherwise = do
          let middle = low + (high - low) `quot` 2
          upper <- spawn (go (middle + 1) high)
          lower <- go low middle
          get upper >>= combine lower

-- | Folds a few pieces of a range for each worker in parallel, then folds their results.
parMapReduceRange :: (NFData a, ParFuture iv p) => InclusiveRange -> (Int -> p a) -> (a -> a -> p a) -> a -> p a
parMapReduceRange range f combine unit =
  parMapM (uncurry (foldRange f combine unit)) (pieces range) >>= foldM combine unit

-- | Starts a loop over a range as a few tasks for each worker, and does not wait for them.
parFor :: ParIVar iv p => InclusiveRange -> (Int -> p ()) -> p ()
parFor range body = mapM_ (\(low, high) -> fork (mapM_ body [low .. high])) (pieces range)

foldRange :: Monad p => (Int -> p a) -> (a -> a -> p a) -> a -> Int -> Int -> p a
foldRange f combine unit low high = foldM (\total i -> f i >>= combine total) unit [low .. high]

-- | Four pieces for each worker, whose sizes differ by one at most.
pieces :: InclusiveRange -> [(Int, Int)]
pieces (InclusiveRange low high) = [(boundary i, boundary (i + 1) - 1) | i <- [0 .. count - 1]]
  where
    count = 4 * numCapabilities
    (size, extra) = max 0 (high - low + 1) `quotRem` count
    boundary i = low + i * size + min i extra
