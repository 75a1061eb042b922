-- | Pictures of maps.
module Data.IntMap.Internal.Debug (showTree, showTreeWith) where

import Data.Containers.Drawing
import Data.IntMap.Internal (IntMap (..))

-- | The tree as a picture.
showTree :: Show a => IntMap a -> String
showTree = showTreeWith True False

-- | Takes whether children hang below their parent, and whether to leave lines between nodes.
showTreeWith :: Show a => Bool -> Bool -> IntMap a -> String
showTreeWith = draw shape
  where
    shape Nil = Leaf "|"
    shape (Tip key x) = Leaf (" " ++ show key ++ ":=" ++ show x)
    shape (Bin _ left right) = Fork "*" left right
