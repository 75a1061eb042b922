{-# LANGUAGE CPP, TypeFamilies #-}

-- | Boxed vectors: slices of arrays of lazy elements.
module Data.Vector.Boxed.Base (Vector (..), MVector (..)) where

import Control.Applicative (Alternative (..))
import Control.DeepSeq
import Control.Monad (MonadPlus, ap)
import Control.Monad.Fix (MonadFix (..))
import Control.Monad.Zip (MonadZip (..))
import Data.Data (Data (..))
import Data.Foldable (Foldable (..))
import Data.Functor.Classes
import Data.Primitive.Array
import Data.Semigroup (Semigroup (..))
import qualified Data.Vector.Generic as Generic
import qualified Data.Vector.Generic.Mutable.Base as Mutable
import Data.Vector.Internal.Check
import qualified GHC.Exts as Exts
import Text.Read (Read (..), readListPrecDefault)

-- | An offset, a length and an array.
data Vector a = Vector !Int !Int !(Array a)

-- | An offset, a length and a mutable array.
data MVector s a = MVector !Int !Int !(MutableArray s a)

unset :: a
unset = errorWithoutStackTrace "Data.Vector.Mutable: uninitialised element"

instance Mutable.MVector MVector a where
  basicLength (MVector _ count _) = count
  basicUnsafeSlice start width (MVector offset _ array) = MVector (offset + start) width array
  basicOverlaps (MVector i m a) (MVector j n b) = a == b && overlapping i m j n
  basicUnsafeNew count = Mutable.basicUnsafeReplicate count unset
  basicInitialize _ = return ()
  basicUnsafeReplicate count x = newArray count x >>= \array -> return $! MVector 0 count array
  basicUnsafeRead (MVector offset _ array) i = readArray array (offset + i)
  basicUnsafeWrite (MVector offset _ array) i = writeArray array (offset + i)
  basicClear v = Mutable.basicSet v unset
  basicUnsafeCopy = Mutable.basicUnsafeMove
  basicUnsafeMove (MVector to count target) (MVector from _ source) = copyMutableArray target to source from count

instance Generic.Vector Vector a where
  basicLength (Vector _ count _) = count
  basicUnsafeSlice start width (Vector offset _ array) = Vector (offset + start) width array
  basicUnsafeFreeze (MVector offset count array) =
    unsafeFreezeArray array >>= \frozen -> return $! Vector offset count frozen
  basicUnsafeThaw (Vector offset count array) =
    unsafeThawArray array >>= \thawed -> return $! MVector offset count thawed
  basicUnsafeIndexM (Vector offset _ array) i = indexArrayM array (offset + i)
  basicUnsafeCopy (MVector to count target) (Vector from _ source) = copyArray target to source from count

instance Eq1 Vector where liftEq = Generic.eqBy
instance Ord1 Vector where liftCompare = Generic.cmpBy
instance Show1 Vector where liftShowsPrec = Generic.liftShowsPrec
instance Read1 Vector where liftReadsPrec = Generic.liftReadsPrec
instance NFData a => NFData (Vector a) where rnf = rnf1
instance NFData1 Vector where liftRnf f = foldl' (const f) ()
instance Functor Vector where { fmap = Generic.map; {-# INLINE fmap #-} }
instance Traversable Vector where traverse f v = Generic.fromListN (length v) <$> traverse f (toList v)
instance Applicative Vector where { pure = Generic.singleton; (<*>) = ap }
instance Monad Vector where v >>= f = Generic.concatMap f v
instance MonadFail Vector where fail _ = mempty
instance Alternative Vector where { empty = mempty; (<|>) = (<>) }
instance MonadPlus Vector
instance MonadZip Vector where { mzipWith = Generic.zipWith; munzip = Generic.unzip }
instance MonadFix Vector where mfix f = Generic.fromList (mfix (toList . f))

instance Foldable Vector where
  foldr = Generic.foldr
  {-# INLINE foldr #-}
  foldr' = Generic.foldr'
  foldl' = Generic.foldl'
  {-# INLINE foldl' #-}
  toList = Generic.toList
  {-# INLINE toList #-}
  length = Generic.basicLength
  null = Generic.null
  sum = Generic.sum
  product = Generic.product
  maximum = Generic.maximum
  minimum = Generic.minimum

#define ELEMENT(a) ()
#define NAME "Data.Vector.Vector"
#include "../Specialised/Instances.inc"
