-- | What a program gets when it imports "Data.Vector.Generic.Mutable": also the functions on bundles.
module Data.Vector.Generic.Mutable.Public
  ( module Data.Vector.Generic.Mutable, mstream, mstreamR, unstream, unstreamR, vunstream, munstream, munstreamR
  , fill, fillR, transform, transformR, accum, unsafeAccum, update, unsafeUpdate
  , partitionBundle, unstablePartitionBundle, partitionWithBundle
  ) where

import Control.Monad.Primitive (stToPrim)
import Data.Either (partitionEithers)
import Data.Vector.Fusion.Bundle (Bundle, MBundle)
import qualified Data.Vector.Fusion.Bundle as Bundle
import qualified Data.Vector.Fusion.Bundle.Monadic as Monadic
import Data.Vector.Fusion.Bundle.Size (lowerBound)
import Data.Vector.Fusion.Stream.Monadic (Stream)
import qualified Data.Vector.Fusion.Stream.Monadic as Stream
import Data.Vector.Generic.Base (Mutable, Vector)
import Data.Vector.Generic.Mutable
import Data.Vector.Generic.Stream (append)
import Prelude hiding (drop, foldl, foldr, init, length, mapM_, null, read, replicate, reverse, splitAt, tail, take)

-- | The elements from the first, or from the last.
mstream, mstreamR :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Stream m a
mstream v = Stream.generateM (length v) (unsafeRead v)
mstreamR v = Stream.generateM (length v) (\i -> unsafeRead v (length v - 1 - i))

-- | A new vector of the elements, in order or reversed.
munstream, munstreamR :: (PrimMonad m, MVector v a) => MBundle m u a -> m (v (PrimState m) a)
munstream bundle = do
  start <- unsafeNew (lowerBound (Monadic.size bundle))
  let add (!used, buffer) x = (used + 1,) <$> stToPrim (append buffer used x)
  uncurry unsafeTake <$> Monadic.foldM add (0, start) bundle
munstreamR bundle = munstream bundle >>= \v -> v <$ reverse v

-- | A new vector of the elements, in order or reversed.
unstream, unstreamR :: (PrimMonad m, MVector v a) => Bundle u a -> m (v (PrimState m) a)
unstream = munstream . Bundle.lift
unstreamR = munstreamR . Bundle.lift

-- | 'unstream'.
vunstream :: (PrimMonad m, Vector v a) => Bundle v a -> m (Mutable v (PrimState m) a)
vunstream = unstream

-- | Writes from the start or from the end, and gives the part that was written.
fill, fillR :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Stream m a -> m (v (PrimState m) a)
fill v = fmap (`unsafeTake` v) . Stream.foldM' (\i x -> i + 1 <$ write v i x) 0
fillR v = fmap (`unsafeDrop` v) . Stream.foldM' (\i x -> i - 1 <$ write v (i - 1) x) (length v)

-- | Changes the elements in place, from the start or from the end.
transform, transformR ::
  (PrimMonad m, MVector v a) => (Stream m a -> Stream m a) -> v (PrimState m) a -> m (v (PrimState m) a)
transform change v = fill v (change (mstream v))
transformR change v = fillR v (change (mstreamR v))

-- | Combines each value with the element at its index.
accum, unsafeAccum :: (PrimMonad m, MVector v a) => (a -> b -> a) -> v (PrimState m) a -> Bundle u (Int, b) -> m ()
accum combine v = Bundle.mapM_ (\(i, x) -> modify v (`combine` x) i)
unsafeAccum combine v = Bundle.mapM_ (\(i, x) -> unsafeModify v (`combine` x) i)

-- | Writes each value at its index.
update, unsafeUpdate :: (PrimMonad m, MVector v a) => v (PrimState m) a -> Bundle u (Int, a) -> m ()
update v = Bundle.mapM_ (uncurry (write v))
unsafeUpdate v = Bundle.mapM_ (uncurry (unsafeWrite v))

-- | The elements that pass a test, and the others.
partitionBundle, unstablePartitionBundle ::
  (PrimMonad m, MVector v a) => (a -> Bool) -> Bundle u a -> m (v (PrimState m) a, v (PrimState m) a)
partitionBundle test = partitionWithBundle (\x -> if test x then Left x else Right x)
unstablePartitionBundle = partitionBundle

-- | The results of each side.
partitionWithBundle ::
  (PrimMonad m, MVector v b, MVector v c) => (a -> Either b c) -> Bundle u a -> m (v (PrimState m) b, v (PrimState m) c)
partitionWithBundle side bundle = case partitionEithers (map side (Bundle.toList bundle)) of
  (lefts, rights) -> (,) <$> unstream (Bundle.fromList lefts) <*> unstream (Bundle.fromList rights)
