-- | Placing actions on the nodes of a cluster. Sparks, strategies and the Par monad spread without this.
module Control.Distributed (Node, nodes, here, spawnOn, NodeLost (..), NotOnThisNode (..)) where

import Control.Concurrent.Async (Async, async)
import Control.DeepSeq (NFData (..), rwhnf)
import GHC.Conc.Calls (runOn)
import GHC.Conc.Home

-- | One process of the cluster.
newtype Node = Node Int
  deriving (Eq, Ord, Show)

instance NFData Node where
  rnf = rwhnf

-- | All that the program started with, node 0 first.
nodes :: IO [Node]
nodes = (\count -> map Node [0 .. count - 1]) <$> nodeCount

-- | The node that runs this.
here :: IO Node
here = Node <$> thisNode

-- | Starts an action on a node. If that dies first, the action ends with 'NodeLost'.
spawnOn :: Node -> IO a -> IO (Async a)
spawnOn node@(Node number) action = do
  own <- here
  async (if node == own then action else runOn number action)
