-- | Mutable unboxed vectors. Import this module qualified.
module Data.Vector.Unboxed.Mutable
  ( MVector (..), Unbox, PrimMonad, PrimState, RealWorld, module Functions
  , zip, zip3, zip4, zip5, zip6, unzip, unzip3, unzip4, unzip5, unzip6
  ) where

import Control.Monad.Primitive
import Data.Vector.Unboxed.Base
import Data.Vector.Unboxed.MutableFunctions as Functions hiding (Element)
import Prelude (min)

-- | O(1). Pairs elements up to the end of the shorter vector.
zip :: (Unbox a, Unbox b) => MVector s a -> MVector s b -> MVector s (a, b)
zip as bs = let count = min (length as) (length bs) in MV_2 count (unsafeTake count as) (unsafeTake count bs)
{-# INLINE zip #-}

-- | O(1). Takes pairs apart.
unzip :: (Unbox a, Unbox b) => MVector s (a, b) -> (MVector s a, MVector s b)
unzip (MV_2 _ as bs) = (as, bs)

-- | 'zip' for three vectors.
zip3 :: (Unbox a, Unbox b, Unbox c) => MVector s a -> MVector s b -> MVector s c -> MVector s (a, b, c)
zip3 a b c = MV_3 (zip a (zip b c))

-- | 'unzip' for three parts.
unzip3 :: (Unbox a, Unbox b, Unbox c) => MVector s (a, b, c) -> (MVector s a, MVector s b, MVector s c)
unzip3 (MV_3 (MV_2 _ a rest)) = case unzip rest of (b, c) -> (a, b, c)

-- | 'zip' for four vectors.
zip4
  :: (Unbox a, Unbox b, Unbox c, Unbox d)
  => MVector s a -> MVector s b -> MVector s c -> MVector s d -> MVector s (a, b, c, d)
zip4 a b c d = MV_4 (zip a (zip3 b c d))

-- | 'unzip' for four parts.
unzip4
  :: (Unbox a, Unbox b, Unbox c, Unbox d)
  => MVector s (a, b, c, d) -> (MVector s a, MVector s b, MVector s c, MVector s d)
unzip4 (MV_4 (MV_2 _ a rest)) = case unzip3 rest of (b, c, d) -> (a, b, c, d)

-- | 'zip' for five vectors.
zip5
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e)
  => MVector s a -> MVector s b -> MVector s c -> MVector s d -> MVector s e -> MVector s (a, b, c, d, e)
zip5 a b c d e = MV_5 (zip a (zip4 b c d e))

-- | 'unzip' for five parts.
unzip5
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e)
  => MVector s (a, b, c, d, e) -> (MVector s a, MVector s b, MVector s c, MVector s d, MVector s e)
unzip5 (MV_5 (MV_2 _ a rest)) = case unzip4 rest of (b, c, d, e) -> (a, b, c, d, e)

-- | 'zip' for six vectors.
zip6
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f)
  => MVector s a -> MVector s b -> MVector s c -> MVector s d -> MVector s e -> MVector s f
  -> MVector s (a, b, c, d, e, f)
zip6 a b c d e f = MV_6 (zip a (zip5 b c d e f))

-- | 'unzip' for six parts.
unzip6
  :: (Unbox a, Unbox b, Unbox c, Unbox d, Unbox e, Unbox f)
  => MVector s (a, b, c, d, e, f) -> (MVector s a, MVector s b, MVector s c, MVector s d, MVector s e, MVector s f)
unzip6 (MV_6 (MV_2 _ a rest)) = case unzip5 rest of (b, c, d, e, f) -> (a, b, c, d, e, f)
