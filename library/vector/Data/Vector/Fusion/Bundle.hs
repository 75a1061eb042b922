-- | Bundles without effects.
module Data.Vector.Fusion.Bundle
  ( Bundle, MBundle, Step (..), size, sized, empty, singleton, generate, replicate, unfoldr, fromList, fromListN, map
  , filter, zip, zipWith, lift, inplace, toList, foldl', length, mapM_
  ) where

import Data.Vector.Fusion.Bundle.Monadic hiding (Bundle (..), foldl', mapM_, toList)
import qualified Data.Vector.Fusion.Bundle.Monadic as Monadic
import Data.Vector.Fusion.Bundle.Size (Size)
import Data.Vector.Fusion.Stream.Monadic (Step (..), Stream (..))
import Data.Vector.Fusion.Util (Id (..))
import Prelude hiding (filter, length, map, mapM_, replicate, zip, zipWith)

type Bundle = Monadic.Bundle Id
type MBundle = Monadic.Bundle

lift :: Monad m => Bundle v a -> MBundle m v a
lift = trans (pure . unId)

-- | Changes the stream and what is known of its length.
inplace :: (forall m. Monad m => Stream m a -> Stream m b) -> (Size -> Size) -> Bundle v a -> Bundle v b
inplace change resize bundle = fromStream (change (elements bundle)) (resize (size bundle))

-- | The elements, lazily.
toList :: Bundle v a -> [a]
toList (Monadic.Bundle (Stream next start) _) = go start
  where
    go s = case unId (next s) of
      Yield x t -> x : go t
      Skip t -> go t
      Done -> []

foldl' :: (b -> a -> b) -> b -> Bundle v a -> b
foldl' f first = unId . Monadic.foldl' f first

length :: Bundle v a -> Int
length = foldl' (\count _ -> count + 1) 0

mapM_ :: Monad m => (a -> m b) -> Bundle v a -> m ()
mapM_ f = Monadic.mapM_ f . lift
