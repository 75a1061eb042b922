{-# LANGUAGE MagicHash #-}
{-# LANGUAGE TypeFamilies #-}
{-# LANGUAGE UnboxedTuples #-}

-- | Boxed vectors: slices of arrays of lazy elements.
module Data.Vector.Internal (Vector, MVector) where

import Control.Applicative (Alternative (..))
import Control.DeepSeq (NFData (..))
import Control.Monad (MonadPlus, ap, forM_)
import Data.Foldable (Foldable (..))
import qualified Data.Vector.Generic as Generic
import Data.Vector.Generic.Base (Mutable)
import qualified Data.Vector.Generic.Base as Base
import GHC.Exts
  ( Array#, Int (..), MutableArray#, copyMutableArray#, indexArray#, isTrue#, newArray#, readArray#, sameMutableArray#
  , unsafeFreezeArray#, unsafeThawArray#, writeArray#, (+#) )
import qualified GHC.Exts as Exts (IsList (..))
import GHC.ST (ST (..))

-- | An offset, a length and an array.
data Vector a = Vector !Int !Int (Array# a)

-- | An offset, a length and a mutable array.
data MVector s a = MVector !Int !Int (MutableArray# s a)

type instance Mutable Vector = MVector

unset :: a
unset = errorWithoutStackTrace "Data.Vector.Mutable: uninitialised element"

instance Base.MVector MVector a where
  mutableLength (MVector _ count _) = count
  mutableSlice start width (MVector offset _ array) = MVector (offset + start) width array
  overlapping (MVector i m a) (MVector j n b) = isTrue# (sameMutableArray# a b) && max i j < min (i + m) (j + n)
  allocate count@(I# n) = ST $ \s -> case newArray# n unset s of (# t, array #) -> (# t, MVector 0 count array #)
  wipe v = forM_ [0 .. Base.mutableLength v - 1] (\i -> Base.save v i unset)
  load (MVector (I# offset) _ array) (I# i) = ST (readArray# array (offset +# i))
  save (MVector (I# offset) _ array) (I# i) x = ST $ \s -> case writeArray# array (offset +# i) x s of t -> (# t, () #)
  transfer (MVector (I# to) (I# n) target) (MVector (I# from) _ source) =
    ST $ \s -> case copyMutableArray# source from target to n s of t -> (# t, () #)

instance Base.Vector Vector a where
  frozenLength (Vector _ count _) = count
  frozenSlice start width (Vector offset _ array) = Vector (offset + start) width array
  freezeInPlace (MVector offset count array) =
    ST $ \s -> case unsafeFreezeArray# array s of (# t, frozen #) -> (# t, Vector offset count frozen #)
  thawInPlace (Vector offset count array) =
    ST $ \s -> case unsafeThawArray# array s of (# t, thawed #) -> (# t, MVector offset count thawed #)
  withElement (Vector (I# offset) _ array) (I# i) use = case indexArray# array (offset +# i) of (# x #) -> use x

instance Eq a => Eq (Vector a) where a == b = length a == length b && toList a == toList b
instance Ord a => Ord (Vector a) where compare a b = compare (toList a) (toList b)
instance Show a => Show (Vector a) where showsPrec _ = shows . toList
instance Read a => Read (Vector a) where readsPrec _ text = [(Generic.fromList xs, rest) | (xs, rest) <- reads text]
instance NFData a => NFData (Vector a) where rnf = foldl' (const rnf) ()
instance Semigroup (Vector a) where (<>) = (Generic.++)
instance Monoid (Vector a) where { mempty = Generic.empty; mconcat = Generic.concat }
instance Functor Vector where fmap = Generic.map
instance Traversable Vector where traverse f v = Generic.fromListN (length v) <$> traverse f (toList v)
instance Applicative Vector where { pure = Generic.singleton; (<*>) = ap }
instance Monad Vector where v >>= f = Generic.concatMap f v
instance MonadFail Vector where fail _ = mempty
instance Alternative Vector where { empty = mempty; (<|>) = (<>) }
instance MonadPlus Vector

instance Exts.IsList (Vector a) where
  type Item (Vector a) = a
  fromList = Generic.fromList
  toList = Generic.toList

instance Foldable Vector where
  foldr = Generic.foldr
  foldl' = Generic.foldl'
  toList = Generic.toList
  length = Base.frozenLength
  null = Generic.null
  sum = Generic.sum
  product = Generic.product
  maximum = Generic.maximum
  minimum = Generic.minimum
