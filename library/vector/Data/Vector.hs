-- | Arrays of lazy elements, indexed from zero. Import this module qualified.
module Data.Vector
  ( Vector, MVector, module Functions, convert, catMaybes, sequence, sequence_, fromArray, toArray
  , zip, zip3, zip4, zip5, zip6, unzip, unzip3, unzip4, unzip5, unzip6
  ) where

import Data.Primitive.Array (Array, cloneArray, sizeofArray)
import Data.Vector.Boxed.Base
import Data.Vector.Boxed.Functions as Functions hiding (Element)
import Data.Vector.Generic (convert)
import qualified Data.Vector.Generic as Generic
import Prelude (Maybe, Monad, id, (==))

-- | The elements that are there.
catMaybes :: Vector (Maybe a) -> Vector a
catMaybes = mapMaybe id

-- | Runs the elements, and collects their results.
sequence :: Monad m => Vector (m a) -> m (Vector a)
sequence = Generic.sequence

-- | Runs the elements.
sequence_ :: Monad m => Vector (m a) -> m ()
sequence_ = Generic.sequence_

-- | O(1). The vector of a whole array.
fromArray :: Array a -> Vector a
fromArray array = Vector 0 (sizeofArray array) array

-- | The array of the elements, which is a copy if the vector is a slice.
toArray :: Vector a -> Array a
toArray (Vector offset count array) = if count == sizeofArray array then array else cloneArray array offset count

zip :: Vector a -> Vector b -> Vector (a, b)
zip = Generic.zip
{-# INLINE zip #-}

unzip :: Vector (a, b) -> (Vector a, Vector b)
unzip = Generic.unzip

zip3 :: Vector a -> Vector b -> Vector c -> Vector (a, b, c)
zip3 = Generic.zip3
{-# INLINE zip3 #-}

unzip3 :: Vector (a, b, c) -> (Vector a, Vector b, Vector c)
unzip3 = Generic.unzip3

zip4 :: Vector a -> Vector b -> Vector c -> Vector d -> Vector (a, b, c, d)
zip4 = Generic.zip4
{-# INLINE zip4 #-}

unzip4 :: Vector (a, b, c, d) -> (Vector a, Vector b, Vector c, Vector d)
unzip4 = Generic.unzip4

zip5 :: Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector (a, b, c, d, e)
zip5 = Generic.zip5
{-# INLINE zip5 #-}

unzip5 :: Vector (a, b, c, d, e) -> (Vector a, Vector b, Vector c, Vector d, Vector e)
unzip5 = Generic.unzip5

zip6 :: Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f -> Vector (a, b, c, d, e, f)
zip6 = Generic.zip6
{-# INLINE zip6 #-}

unzip6 :: Vector (a, b, c, d, e, f) -> (Vector a, Vector b, Vector c, Vector d, Vector e, Vector f)
unzip6 = Generic.unzip6
