{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | What the library needs to know of nodes.
module GHC.Conc.Home
  ( NodeLost (..), NotOnThisNode (..), nodeLost, thisNode, nodeCount, perNode, isAway, atHomeOf, notOnThisNode
  ) where

import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.Show

-- | The node that ran an action, or that held a value or a variable, has died.
data NodeLost = NodeLost
  deriving (Eq)

instance Show NodeLost where
  showsPrec _ _ = showString "a node of the cluster was lost"

instance Exception NodeLost

-- | A @TVar@, mutable array, @Ptr@ or file handle was used away from the node that made it.
data NotOnThisNode = NotOnThisNode
  deriving (Eq)

instance Show NotOnThisNode where
  showsPrec _ _ = showString "a TVar, mutable array, pointer or file handle was used away from its node"

instance Exception NotOnThisNode

-- | What the runtime throws.
nodeLost :: SomeException
nodeLost = toException NodeLost

-- | The number of the node that runs this, and how many there are.
thisNode, nodeCount :: IO Int
thisNode = IO (\s -> case thisNode# s of (# t, node #) -> (# t, I# node #))
nodeCount = IO (\s -> case nodeCount# s of (# t, count #) -> (# t, I# count #))

-- | For a top-level constant that each node makes for itself, once. The compiler knows it by name.
perNode :: IO a -> a
perNode (IO action) = case action realWorld# of (# _, constant #) -> constant
{-# NOINLINE perNode #-}

-- | Whether a mutable object of any kind is on another node. In a program that places actions, the
-- compiler replaces this and the next with those of "GHC.Conc.Proxies".
isAway :: MutVar# s a -> IO Bool
isAway _ = pure False

-- | Runs an action on the node of a mutable object.
atHomeOf :: MutVar# s a -> IO b -> IO b
atHomeOf _ action = action

-- | Throws 'NotOnThisNode'. Pure work for another node is handed back instead.
notOnThisNode :: IO a
notOnThisNode = primitive_ leaveNode# >> throwIO NotOnThisNode
{-# NOINLINE notOnThisNode #-}
