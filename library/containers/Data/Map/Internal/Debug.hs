-- | Pictures of maps.
module Data.Map.Internal.Debug (showTree, showTreeWith, valid) where

import Data.Containers.Drawing
import Data.Map (valid)
import Data.Map.Internal (Map (..))

-- | The tree as a picture.
showTree :: (Show k, Show a) => Map k a -> String
showTree = showTreeWith (\key x -> show key ++ ":=" ++ show x) True False

-- | Takes the label of an entry, whether children hang below their parent, and whether to leave lines between nodes.
showTreeWith :: (k -> a -> String) -> Bool -> Bool -> Map k a -> String
showTreeWith label = draw shape
  where
    shape Tip = Leaf "|"
    shape (Bin 1 key x _ _) = Leaf (label key x)
    shape (Bin _ key x left right) = Fork (label key x) left right
