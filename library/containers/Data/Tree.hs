-- | Trees whose nodes have any number of children.
module Data.Tree
  ( Tree (..), Forest, unfoldTree, unfoldForest, unfoldTreeM, unfoldForestM, unfoldTreeM_BF, unfoldForestM_BF
  , foldTree, flatten, levels, drawTree, drawForest
  ) where

import Control.DeepSeq (NFData (..))
import Control.Monad (ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Data (Data)
import Data.Functor.Classes
import Data.List (mapAccumL)
import Data.Tuple (swap)
import GHC.Generics (Generic, Generic1)

-- | A label, and the trees below it.
data Tree a = Node {rootLabel :: a, subForest :: [Tree a]}
  deriving (Eq, Ord, Read, Show, Functor, Foldable, Traversable, Data, Generic, Generic1)

-- | Trees side by side.
type Forest a = [Tree a]

instance Applicative Tree where
  pure a = Node a []
  (<*>) = ap

instance Monad Tree where
  Node a below >>= f = case f a of Node b first -> Node b (first ++ map (>>= f) below)

instance Eq1 Tree where
  liftEq equal (Node a as) (Node b bs) = equal a b && liftEq (liftEq equal) as bs

instance Ord1 Tree where
  liftCompare order (Node a as) (Node b bs) = order a b <> liftCompare (liftCompare order) as bs

instance Show1 Tree where
  liftShowsPrec one many precedence (Node a below) = showParen (precedence > 10) $
    showString "Node {rootLabel = " . one 0 a . showString ", subForest = " . liftShowList one many below . showChar '}'

instance MonadFix Tree where
  mfix f = Node label [mfix ((!! i) . subForest . f) | (i, _) <- zip [0 ..] below]
    where
      Node label below = f label

instance MonadZip Tree where
  mzipWith f (Node a as) (Node b bs) = Node (f a b) (zipWith (mzipWith f) as bs)

instance NFData a => NFData (Tree a) where
  rnf (Node a below) = rnf a `seq` rnf below

-- | Grows a tree from a seed, lazily.
unfoldTree :: (b -> (a, [b])) -> b -> Tree a
unfoldTree grow seed = let (a, seeds) = grow seed in Node a (unfoldForest grow seeds)

-- | Grows a tree from each seed.
unfoldForest :: (b -> (a, [b])) -> [b] -> Forest a
unfoldForest = map . unfoldTree

-- | Grows a tree with effects, depth first.
unfoldTreeM :: Monad m => (b -> m (a, [b])) -> b -> m (Tree a)
unfoldTreeM grow seed = grow seed >>= \(a, seeds) -> Node a <$> unfoldForestM grow seeds

-- | Grows trees with effects, depth first.
unfoldForestM :: Monad m => (b -> m (a, [b])) -> [b] -> m (Forest a)
unfoldForestM = mapM . unfoldTreeM

{- HLINT ignore "Use camelCase" -}

-- | Grows a tree with effects, breadth first.
unfoldTreeM_BF :: Monad m => (b -> m (a, [b])) -> b -> m (Tree a)
unfoldTreeM_BF grow seed = grow seed >>= \(a, seeds) -> Node a <$> unfoldForestM_BF grow seeds

-- | Grows trees with effects, breadth first.
unfoldForestM_BF :: Monad m => (b -> m (a, [b])) -> [b] -> m (Forest a)
unfoldForestM_BF _ [] = return []
unfoldForestM_BF grow seeds = do
  level <- mapM grow seeds
  below <- unfoldForestM_BF grow (concatMap snd level)
  return (snd (mapAccumL adopt below level))
  where
    adopt trees (a, own) = Node a <$> swap (splitAt (length own) trees)

-- | Combines each label with the results for its children.
foldTree :: (a -> [b] -> b) -> Tree a -> b
foldTree f (Node a below) = f a (map (foldTree f) below)

-- | The labels, each before those below it.
flatten :: Tree a -> [a]
flatten = foldr (:) []

-- | The labels at each depth.
levels :: Tree a -> [[a]]
levels tree = map (map rootLabel) (takeWhile (not . null) (iterate (concatMap subForest) [tree]))

-- | A drawing in ASCII.
drawTree :: Tree String -> String
drawTree = unlines . rows
  where
    rows (Node label below) = lines label ++ branches below
    branches [] = []
    branches [final] = branch "`- " "   " final
    branches (tree : others) = branch "+- " "|  " tree ++ branches others
    branch first later tree = "|" : zipWith (++) (first : repeat later) (rows tree)

-- | A drawing of each tree.
drawForest :: Forest String -> String
drawForest = unlines . map drawTree
