-- | Streams with effects, and what is known of their length.
module Data.Vector.Fusion.Bundle.Monadic
  ( Bundle (..), fromStream, elements, size, sized, empty, singleton, generate, generateM, replicate, replicateM
  , unfoldr, unfoldrM, fromList, fromListN, toList, map, mapM, mapM_, trans, filter, zip, zipWith, foldl', foldM, foldM'
  ) where

import Data.Kind (Type)
import Data.Vector.Fusion.Bundle.Size
import Data.Vector.Fusion.Stream.Monadic (Stream)
import qualified Data.Vector.Fusion.Stream.Monadic as Stream
import Prelude hiding (filter, map, mapM, mapM_, replicate, zip, zipWith)

-- | The second parameter is the kind of vector that it came from.
data Bundle m (v :: Type -> Type) a = Bundle {sElems :: Stream m a, sSize :: Size}

instance Monad m => Functor (Bundle m v) where fmap = map

fromStream :: Monad m => Stream m a -> Size -> Bundle m v a
fromStream = Bundle

elements :: Bundle m v a -> Stream m a
elements = sElems

size :: Bundle m v a -> Size
size = sSize

sized :: Bundle m v a -> Size -> Bundle m v a
sized = Bundle . sElems

empty :: Monad m => Bundle m v a
empty = Bundle Stream.empty (Exact 0)

singleton :: Monad m => a -> Bundle m v a
singleton = replicate 1

generate :: Monad m => Int -> (Int -> a) -> Bundle m v a
generate count at = generateM count (pure . at)

generateM :: Monad m => Int -> (Int -> m a) -> Bundle m v a
generateM count at = Bundle (Stream.generateM count at) (Exact (max 0 count))

replicate :: Monad m => Int -> a -> Bundle m v a
replicate count = generate count . const

replicateM :: Monad m => Int -> m a -> Bundle m v a
replicateM count = generateM count . const

unfoldr :: Monad m => (s -> Maybe (a, s)) -> s -> Bundle m v a
unfoldr grow = unfoldrM (pure . grow)

unfoldrM :: Monad m => (s -> m (Maybe (a, s))) -> s -> Bundle m v a
unfoldrM grow seed = Bundle (Stream.unfoldrM grow seed) Unknown

fromList :: Monad m => [a] -> Bundle m v a
fromList items = Bundle (Stream.fromList items) Unknown

fromListN :: Monad m => Int -> [a] -> Bundle m v a
fromListN count items = Bundle (Stream.fromList (take count items)) (Max (max 0 count))

toList :: Monad m => Bundle m v a -> m [a]
toList = Stream.toList . sElems

map :: Monad m => (a -> b) -> Bundle m v a -> Bundle m v b
map f (Bundle stream known) = Bundle (Stream.map f stream) known

mapM :: Monad m => (a -> m b) -> Bundle m v a -> Bundle m v b
mapM f (Bundle stream known) = Bundle (Stream.mapM f stream) known

mapM_ :: Monad m => (a -> m b) -> Bundle m v a -> m ()
mapM_ f = Stream.mapM_ f . sElems

trans :: (Monad m, Monad n) => (forall z. m z -> n z) -> Bundle m v a -> Bundle n v a
trans change (Bundle stream known) = Bundle (Stream.trans change stream) known

filter :: Monad m => (a -> Bool) -> Bundle m v a -> Bundle m v a
filter test (Bundle stream known) = Bundle (Stream.filter test stream) (toMax known)

zip :: Monad m => Bundle m v a -> Bundle m v b -> Bundle m v (a, b)
zip = zipWith (,)

zipWith :: Monad m => (a -> b -> c) -> Bundle m v a -> Bundle m v b -> Bundle m v c
zipWith f (Bundle a m) (Bundle b n) = Bundle (Stream.zipWith f a b) (smaller m n)

foldl' :: Monad m => (b -> a -> b) -> b -> Bundle m v a -> m b
foldl' f first = Stream.foldl' f first . sElems

foldM, foldM' :: Monad m => (b -> a -> m b) -> b -> Bundle m v a -> m b
foldM f first = Stream.foldM f first . sElems
foldM' f first = Stream.foldM' f first . sElems
