{-# LANGUAGE MagicHash #-}
{-# LANGUAGE TypeFamilies #-}
{-# LANGUAGE UnboxedTuples #-}

-- | Unboxed vectors: slices of byte arrays.
module Data.Vector.Unboxed.Internal (Vector, MVector) where

import Control.DeepSeq (NFData (..), rwhnf)
import qualified Data.Vector.Generic as Generic
import Data.Vector.Generic.Base (Mutable)
import qualified Data.Vector.Generic.Base as Base
import Data.Vector.Unboxed.Element
import GHC.Exts
  ( ByteArray#, Int (..), MutableByteArray#, copyMutableByteArray#, isTrue#, newByteArray#, sameMutableByteArray#
  , setByteArray#, unsafeFreezeByteArray#, unsafeThawByteArray# )
import qualified GHC.Exts as Exts (IsList (..))
import GHC.ST (ST (..))

-- | An offset and a length, both in elements, and their bytes.
data Vector a = Vector !Int !Int ByteArray#

-- | An offset and a length, both in elements, and their mutable bytes.
data MVector s a = MVector !Int !Int (MutableByteArray# s)

type instance Mutable Vector = MVector

instance Unbox a => Base.MVector MVector a where
  mutableLength (MVector _ count _) = count
  mutableSlice start count (MVector offset _ bytes) = MVector (offset + start) count bytes
  overlapping (MVector i m a) (MVector j n b) = isTrue# (sameMutableByteArray# a b) && max i j < min (i + m) (j + n)
  allocate count
    | count > maxBound `quot` max 1 size = errorWithoutStackTrace ("length too large: " ++ show count)
    | I# n <- count * size = ST $ \s -> case newByteArray# n s of (# t, bytes #) -> (# t, MVector 0 count bytes #)
    where
      Width size = width :: Width a
  wipe v@(MVector offset count bytes) = case (inBytes v offset, inBytes v count) of
    (I# start, I# n) -> ST $ \s -> case setByteArray# bytes start n 0# s of t -> (# t, () #)
  load v@(MVector offset _ bytes) i = readAt bytes (inBytes v (offset + i))
  {-# INLINE load #-}
  save v@(MVector offset _ bytes) i = writeAt bytes (inBytes v (offset + i))
  {-# INLINE save #-}
  transfer v@(MVector to count target) (MVector from _ source) = case (inBytes v from, inBytes v to, inBytes v count) of
    (I# i, I# j, I# n) -> ST $ \s -> case copyMutableByteArray# source i target j n s of t -> (# t, () #)

instance Unbox a => Base.Vector Vector a where
  frozenLength (Vector _ count _) = count
  frozenSlice start count (Vector offset _ bytes) = Vector (offset + start) count bytes
  freezeInPlace (MVector offset count bytes) =
    ST $ \s -> case unsafeFreezeByteArray# bytes s of (# t, frozen #) -> (# t, Vector offset count frozen #)
  thawInPlace (Vector offset count bytes) =
    ST $ \s -> case unsafeThawByteArray# bytes s of (# t, thawed #) -> (# t, MVector offset count thawed #)
  withElement v@(Vector offset _ bytes) i use = use $! indexAt bytes (inBytes v (offset + i))
  {-# INLINE withElement #-}

-- | The size of that many of a container's elements.
inBytes :: forall f a. Unbox a => f a -> Int -> Int
inBytes _ count = case width :: Width a of Width size -> count * size
{-# INLINE inBytes #-}

instance (Unbox a, Eq a) => Eq (Vector a) where
  a == b = Generic.length a == Generic.length b && Generic.and (Generic.zipWith (==) a b)

instance Unbox a => Exts.IsList (Vector a) where
  type Item (Vector a) = a
  fromList = Generic.fromList
  toList = Generic.toList

instance (Unbox a, Ord a) => Ord (Vector a) where
  compare a b = compare (Generic.toList a) (Generic.toList b)

instance (Unbox a, Read a) => Read (Vector a) where
  readsPrec _ text = [(Generic.fromList xs, rest) | (xs, rest) <- reads text]

instance (Unbox a, Show a) => Show (Vector a) where showsPrec _ = shows . Generic.toList
instance NFData (Vector a) where rnf = rwhnf
instance Unbox a => Semigroup (Vector a) where (<>) = (Generic.++)
instance Unbox a => Monoid (Vector a) where { mempty = Generic.empty; mconcat = Generic.concat }
