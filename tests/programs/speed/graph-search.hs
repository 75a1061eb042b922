-- args: 300 1
-- max-allocated-mb: 2
-- bench-args: 20000 3
-- Breadth-first search, Dijkstra and components over IntMap, IntSet and Set.
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import qualified Data.IntSet as IntSet
import Data.List (foldl')
import qualified Data.Set as Set
import System.Environment (getArgs)

type Graph = IntMap [(Int, Int)]

randomGraph :: Int -> Graph
randomGraph size = IntMap.fromListWith (++) (take (4 * size) (edges randoms))
  where
    randoms = map (`div` 64) (iterate (\s -> s * 48271 `mod` 2147483647) 2024)
    edges (a : b : w : rest) = (u, [(v, cost)]) : (v, [(u, cost)]) : edges rest
      where
        (u, v, cost) = (a `mod` size, b `mod` size, 1 + w `mod` 99)
    edges _ = []

neighbours :: Graph -> Int -> [(Int, Int)]
neighbours graph v = IntMap.findWithDefault [] v graph

layers :: Graph -> Int -> [IntSet.IntSet]
layers graph start = go IntSet.empty (IntSet.singleton start)
  where
    go seen frontier
      | IntSet.null frontier = []
      | otherwise = frontier : go seen' (next `IntSet.difference` seen')
      where
        seen' = IntSet.union seen frontier
        next = IntSet.fromList [w | v <- IntSet.toList frontier, (w, _) <- neighbours graph v]

dijkstra :: Graph -> Int -> IntMap Int
dijkstra graph start = go IntMap.empty (Set.singleton (0, start))
  where
    go settled queue = case Set.minView queue of
      Nothing -> settled
      Just ((distance, v), rest)
        | v `IntMap.member` settled -> go settled rest
        | otherwise -> go (IntMap.insert v distance settled) (foldl' relax rest (neighbours graph v))
        where
          relax q (w, cost)
            | w `IntMap.member` settled = q
            | otherwise = Set.insert (distance + cost, w) q

componentSizes :: Graph -> [Int]
componentSizes graph = go (IntMap.keysSet graph)
  where
    go unseen = case IntSet.minView unseen of
      Nothing -> []
      Just (v, _) ->
        let component = IntSet.unions (layers graph v)
         in IntSet.size component : go (unseen `IntSet.difference` component)

main :: IO ()
main = do
  [size, sources] <- map read <$> getArgs
  let graph = randomGraph size
      starts = take sources (IntMap.keys graph)
      sizes = componentSizes graph
  print (length sizes, maximum sizes)
  print [length (layers graph v) | v <- starts]
  print [(sum found, maximum found) | v <- starts, let found = dijkstra graph v]
