-- | Directed graphs, and algorithms built on depth-first search, after King and Launchbury.
module Data.Graph
  ( Graph, Bounds, Edge, Vertex, Table, graphFromEdges, graphFromEdges', buildG
  , vertices, edges, outdegree, indegree, transposeG
  , dfs, dff, topSort, reverseTopSort, components, scc, bcc, reachable, path
  , SCC (..), stronglyConnComp, stronglyConnCompR, flattenSCC, flattenSCCs
  , Tree (Node), Forest
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad.ST (ST, runST)
import Data.Array
import Data.Array.ST (STUArray, newArray, readArray, writeArray)
import Data.Data (Data)
import Data.Foldable (toList)
import Data.List (sortOn)
import Data.Maybe (mapMaybe)
import Data.Tree (Forest, Tree (..), flatten)
import Data.Tuple (swap)
import GHC.Generics (Generic, Generic1)

-- | Vertices are numbers.
type Vertex = Int

-- | A value for each vertex.
type Table a = Array Vertex a

-- | The successors of each vertex.
type Graph = Array Vertex [Vertex]

-- | From the first vertex to the second.
type Edge = (Vertex, Vertex)

-- | The least and the greatest vertex.
type Bounds = (Vertex, Vertex)

-- | A strongly connected component: one vertex on no cycle, or all that reach each other.
data SCC vertex = AcyclicSCC vertex | CyclicSCC [vertex]
  deriving (Eq, Show, Read, Functor, Foldable, Traversable, Data, Generic, Generic1)

instance NFData a => NFData (SCC a) where
  rnf = rnf . toList

-- | The vertices of a component.
flattenSCC :: SCC a -> [a]
flattenSCC = toList

-- | The vertices of all components.
flattenSCCs :: [SCC a] -> [a]
flattenSCCs = concatMap flattenSCC

-- | The components of nodes that name their successors by key, each after those that it reaches.
stronglyConnComp :: Ord key => [(node, key, [key])] -> [SCC node]
stronglyConnComp = map (fmap (\(node, _, _) -> node)) . stronglyConnCompR

-- | 'stronglyConnComp', keeping keys and successors.
stronglyConnCompR :: Ord key => [(node, key, [key])] -> [SCC (node, key, [key])]
stronglyConnCompR nodes = map (fmap nodeAt . component) (scc graph)
  where
    (graph, nodeAt, _) = graphFromEdges nodes
    component (Node v []) | v `notElem` graph ! v = AcyclicSCC v
    component tree = CyclicSCC (flatten tree)

-- | A graph of nodes that name their successors by key, the node at each vertex, and the vertex of
-- each key. Unknown keys are ignored.
graphFromEdges :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]), key -> Maybe Vertex)
graphFromEdges nodes = (fmap (\(_, _, successors) -> mapMaybe vertexOf successors) table, (table !), vertexOf)
  where
    keyOf (_, key, _) = key
    table = listArray (0, length nodes - 1) (sortOn keyOf nodes)
    vertexOf key = uncurry search (bounds table)
      where
        search low high
          | low > high = Nothing
          | otherwise = case compare key (keyOf (table ! middle)) of
              LT -> search low (middle - 1)
              GT -> search (middle + 1) high
              EQ -> Just middle
          where
            middle = (low + high) `div` 2

-- | 'graphFromEdges', without the vertices of keys.
graphFromEdges' :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]))
graphFromEdges' nodes = let (graph, nodeAt, _) = graphFromEdges nodes in (graph, nodeAt)

-- | The graph with these vertices and edges.
buildG :: Bounds -> [Edge] -> Graph
buildG = accumArray (flip (:)) []

-- | All vertices.
vertices :: Graph -> [Vertex]
vertices = indices

-- | All edges.
edges :: Graph -> [Edge]
edges graph = [(from, to) | (from, successors) <- assocs graph, to <- successors]

-- | How many edges leave each vertex.
outdegree :: Graph -> Array Vertex Int
outdegree = fmap length

-- | How many edges reach each vertex.
indegree :: Graph -> Array Vertex Int
indegree = outdegree . transposeG

-- | Turns every edge round.
transposeG :: Graph -> Graph
transposeG graph = buildG (bounds graph) (map swap (edges graph))

undirected :: Graph -> Graph
undirected graph = buildG (bounds graph) (edges graph ++ map swap (edges graph))

-- | The forest of a depth-first search from these vertices, in turn.
dfs :: Graph -> [Vertex] -> Forest Vertex
dfs graph roots = runST (newArray (bounds graph) False >>= \seen -> visit seen roots)
  where
    visit :: STUArray s Vertex Bool -> [Vertex] -> ST s (Forest Vertex)
    visit _ [] = pure []
    visit seen (v : others) = do
      known <- readArray seen v
      if known
        then visit seen others
        else do
          writeArray seen v True
          below <- visit seen (graph ! v)
          (Node v below :) <$> visit seen others

-- | The forest of a depth-first search from every vertex.
dff :: Graph -> Forest Vertex
dff graph = dfs graph (vertices graph)

-- | The vertices, each before those that it reaches and that do not reach it.
topSort :: Graph -> [Vertex]
topSort = reverse . reverseTopSort

-- | 'topSort', backwards.
reverseTopSort :: Graph -> [Vertex]
reverseTopSort = foldr postorder [] . dff
  where
    postorder (Node v below) rest = foldr postorder (v : rest) below

-- | The parts that hang together, whichever way their edges go.
components :: Graph -> Forest Vertex
components = dff . undirected

-- | The strongly connected components, each after those that it reaches.
scc :: Graph -> Forest Vertex
scc graph = dfs graph (topSort (transposeG graph))

-- | The vertices that one reaches, itself among them.
reachable :: Graph -> Vertex -> [Vertex]
reachable graph v = concatMap flatten (dfs graph [v])

-- | Whether the first vertex reaches the second.
path :: Graph -> Vertex -> Vertex -> Bool
path graph from to = to `elem` reachable graph from

-- | The biconnected components of a graph that has each edge both ways, as trees that meet at cut vertices.
bcc :: Graph -> Forest [Vertex]
bcc graph = [attach v part | Node v below <- forest, (_, part) <- map gather below]
  where
    forest = dff graph
    order = array (bounds graph) (zip (concatMap flatten forest) [0 :: Int ..])
    attach v (Node members beyond) = Node (v : members) beyond
    -- The earliest vertex that a subtree has an edge to, and the component of the subtree's root.
    gather (Node v below) = (minimum (map (order !) (v : graph ! v) ++ map fst parts), Node (v : members) beyond)
      where
        parts = map gather below
        members = concat [rootLabel part | (low, part) <- parts, low < order ! v]
        beyond = concat [if low < order ! v then subForest part else [attach v part] | (low, part) <- parts]
