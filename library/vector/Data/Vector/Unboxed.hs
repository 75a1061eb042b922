-- | Arrays of evaluated elements that lie side by side, indexed from zero. Import this module qualified.
module Data.Vector.Unboxed
  ( Vector (V_UnboxAs, V_UnboxViaPrim), MVector (..), Unbox, UnboxViaPrim (..), As (..), IsoUnbox (..)
  , module Functions, convert, zip, zip3, zip4, zip5, zip6, unzip, unzip3, unzip4, unzip5, unzip6
  ) where

import Data.Vector.Generic (convert)
import Data.Vector.Unboxed.Base
import Data.Vector.Unboxed.Functions as Functions hiding (Element)
import Prelude (min)

-- | O(1). Pairs elements up to the end of the shorter vector.
zip :: (Unbox a, Unbox b) => Vector a -> Vector b -> Vector (a, b)
zip as bs = let count = min (length as) (length bs) in V_2 count (unsafeTake count as) (unsafeTake count bs)
{-# INLINE zip #-}

-- | O(1). Takes pairs apart.
unzip :: (Unbox a, Unbox b) => Vector (a, b) -> (Vector a, Vector b)
unzip (V_2 _ as bs) = (as, bs)

-- | 'zip' for three vectors.
zip3 :: (Unbox a, Unbox b, Unbox c) => Vector a -> Vector b -> Vector c -> Vector (a, b, c)
zip3 a b c = V_3 (zip a (zip b c))

-- | 'unzip' for three parts.
unzip3 :: (Unbox a, Unbox b, Unbox c) => Vector (a, b, c) -> (Vector a, Vector b, Vector c)
unzip3 (V_3 (V_2 _ a rest)) = case unzip rest of (b, c) -> (a, b, c)

-- | 'zip' for four vectors.
zip4 :: (Unbox a, Unbox b, Unbox c, Unbox d) => Vector a -> Vector b -> Vector c -> Vector d -> Vector (a, b, c, d)
zip4 a b c d = V_4 (zip a (zip3 b c d))

-- | 'unzip' for four parts.
unzip4 :: (Unbox a, Unbox b, Unbox c, Unbox d) => Vector (a, b, c, d) -> (Vector a, Vector b, Vector c, Vector d)
unzip4 (V_4 (V_2 _ a rest)) = case unzip3 rest of (b, c, d) -> (a, b, c, d)

-- | 'zip' for five vectors.
zip5
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e)
  => Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector (a, b, c, d, e)
zip5 a b c d e = V_5 (zip a (zip4 b c d e))

-- | 'unzip' for five parts.
unzip5
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e)
  => Vector (a, b, c, d, e) -> (Vector a, Vector b, Vector c, Vector d, Vector e)
unzip5 (V_5 (V_2 _ a rest)) = case unzip4 rest of (b, c, d, e) -> (a, b, c, d, e)

-- | 'zip' for six vectors.
zip6
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f)
  => Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f -> Vector (a, b, c, d, e, f)
zip6 a b c d e f = V_6 (zip a (zip5 b c d e f))

-- | 'unzip' for six parts.
unzip6
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f)
  => Vector (a, b, c, d, e, f) -> (Vector a, Vector b, Vector c, Vector d, Vector e, Vector f)
unzip6 (V_6 (V_2 _ a rest)) = case unzip5 rest of (b, c, d, e, f) -> (a, b, c, d, e, f)
