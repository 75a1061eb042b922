-- Searches of seeded graphs visit vertices in GHC's order.
import Control.Monad (forM_)
import Data.Graph
import Data.Tree

main :: IO ()
main = do
  forM_ [3, 8, 11, 16] $ \count -> do
    let numbers = map (`mod` 9) (iterate (\seed -> seed * 48271 `mod` 2147483647) count)
        graph = buildG (0, 8) (take count (zip numbers (drop 40 numbers)))
    print (topSort graph, map flatten (scc graph), map flatten (components graph), reachable graph 3)
    print (map flatten (bcc graph), indegree graph)
    print (stronglyConnComp [(show v, -v, [-w | (from, w) <- edges graph, from == v]) | v <- vertices graph])
  let grow n = (show n, [m | m <- [2 * n, 2 * n + 1], m < (7 :: Int)])
      tree = unfoldTree grow 1
  putStr (drawForest [tree, Node "two\nlines" []])
  print (levels tree, foldTree (\_ depths -> 1 + maximum (0 : depths)) tree :: Int)
  print (unfoldTreeM_BF (\n -> ([n], grow n)) 1)
  print (Node (+ 1) [Node (* 2) []] <*> Node 5 [Node (6 :: Int) []])
