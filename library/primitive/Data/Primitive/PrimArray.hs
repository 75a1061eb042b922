{-# LANGUAGE MagicHash, TypeFamilies #-}

-- | Byte arrays that know the type of their elements. Offsets and sizes count elements, and nothing checks bounds.
module Data.Primitive.PrimArray
  ( PrimArray (..), MutablePrimArray (..), newPrimArray, newPinnedPrimArray, newAlignedPinnedPrimArray
  , resizeMutablePrimArray, shrinkMutablePrimArray, readPrimArray, writePrimArray, indexPrimArray, freezePrimArray
  , thawPrimArray, runPrimArray, unsafeFreezePrimArray, unsafeThawPrimArray, copyPrimArray, copyMutablePrimArray
  , copyPrimArrayToPtr, copyMutablePrimArrayToPtr, clonePrimArray, cloneMutablePrimArray, setPrimArray
  , sameMutablePrimArray, getSizeofMutablePrimArray, sizeofMutablePrimArray, sizeofPrimArray, primArrayContents
  , mutablePrimArrayContents, emptyPrimArray, primArrayToList, primArrayFromList, primArrayFromListN, foldrPrimArray
  , foldrPrimArray', foldlPrimArray, foldlPrimArray', foldlPrimArrayM', traversePrimArray_, itraversePrimArray_
  , mapPrimArray, imapPrimArray, generatePrimArray, replicatePrimArray, filterPrimArray, mapMaybePrimArray
  , traversePrimArray, itraversePrimArray, generatePrimArrayA, replicatePrimArrayA, filterPrimArrayA
  , mapMaybePrimArrayA, traversePrimArrayP, itraversePrimArrayP, generatePrimArrayP, replicatePrimArrayP
  , filterPrimArrayP, mapMaybePrimArrayP
  ) where

import Control.DeepSeq
import Control.Monad
import Control.Monad.Primitive
import Control.Monad.ST
import Data.Foldable hiding (toList)
import Data.Maybe
import Data.Primitive.ByteArray
import Data.Primitive.Types
import GHC.Exts
import GHC.Ptr (castPtr)

-- | An immutable array.
data PrimArray a = PrimArray ByteArray#

-- | A mutable array.
data MutablePrimArray s a = MutablePrimArray (MutableByteArray# s)

typed :: ByteArray -> PrimArray a
typed (ByteArray bytes) = PrimArray bytes

untyped :: PrimArray a -> ByteArray
untyped (PrimArray bytes) = ByteArray bytes

typedMutable :: MutableByteArray s -> MutablePrimArray s a
typedMutable (MutableByteArray bytes) = MutablePrimArray bytes

untypedMutable :: MutablePrimArray s a -> MutableByteArray s
untypedMutable (MutablePrimArray bytes) = MutableByteArray bytes

-- | The size in bytes of a container's element.
width :: forall f a. Prim a => f a -> Int
width _ = sizeOf (undefined :: a)

-- | That many elements, which are not set. Those of the last two never move.
newPrimArray, newPinnedPrimArray, newAlignedPinnedPrimArray
  :: forall m a. (PrimMonad m, Prim a) => Int -> m (MutablePrimArray (PrimState m) a)
newPrimArray count = typedMutable <$> newByteArray (count * width ([] :: [a]))
newPinnedPrimArray count = typedMutable <$> newPinnedByteArray (count * width ([] :: [a]))
newAlignedPinnedPrimArray count =
  typedMutable <$> newAlignedPinnedByteArray (count * width ([] :: [a])) (alignment (undefined :: a))

-- | An array of that size that starts with the same elements. The old one must not be used again.
resizeMutablePrimArray
  :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> m (MutablePrimArray (PrimState m) a)
resizeMutablePrimArray array count =
  typedMutable <$> resizeMutableByteArray (untypedMutable array) (count * width array)

-- | Keeps only that many elements.
shrinkMutablePrimArray :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> m ()
shrinkMutablePrimArray array count = shrinkMutableByteArray (untypedMutable array) (count * width array)

-- | The element at an index.
readPrimArray :: (Prim a, PrimMonad m) => MutablePrimArray (PrimState m) a -> Int -> m a
readPrimArray = readByteArray . untypedMutable

-- | Replaces the element at an index.
writePrimArray :: (Prim a, PrimMonad m) => MutablePrimArray (PrimState m) a -> Int -> a -> m ()
writePrimArray = writeByteArray . untypedMutable

-- | The element at an index.
indexPrimArray :: Prim a => PrimArray a -> Int -> a
indexPrimArray = indexByteArray . untyped

-- | An immutable copy of the slice with that offset and size.
freezePrimArray :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> Int -> m (PrimArray a)
freezePrimArray array offset count = cloneMutablePrimArray array offset count >>= unsafeFreezePrimArray

-- | A mutable copy of a slice.
thawPrimArray :: (PrimMonad m, Prim a) => PrimArray a -> Int -> Int -> m (MutablePrimArray (PrimState m) a)
thawPrimArray array offset count = newPrimArray count >>= \copy -> copy <$ copyPrimArray copy 0 array offset count

-- | A copy of a slice.
clonePrimArray :: Prim a => PrimArray a -> Int -> Int -> PrimArray a
clonePrimArray array offset count = runPrimArray (thawPrimArray array offset count)

-- | A copy of a slice.
cloneMutablePrimArray
  :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> Int -> m (MutablePrimArray (PrimState m) a)
cloneMutablePrimArray array offset count =
  newPrimArray count >>= \copy -> copy <$ copyMutablePrimArray copy 0 array offset count

-- | The array that an action leaves.
runPrimArray :: (forall s. ST s (MutablePrimArray s a)) -> PrimArray a
runPrimArray action = runST (action >>= unsafeFreezePrimArray)
{-# INLINE runPrimArray #-}

-- | The same array, which must not be written again.
unsafeFreezePrimArray :: PrimMonad m => MutablePrimArray (PrimState m) a -> m (PrimArray a)
unsafeFreezePrimArray = fmap typed . unsafeFreezeByteArray . untypedMutable

-- | The same array, whose immutable form must not be used again.
unsafeThawPrimArray :: PrimMonad m => PrimArray a -> m (MutablePrimArray (PrimState m) a)
unsafeThawPrimArray = fmap typedMutable . unsafeThawByteArray . untyped

-- | Target, offset, source, offset, count.
copyPrimArray :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> Int -> PrimArray a -> Int -> Int -> m ()
copyPrimArray target to source from count = let size = width source in
  copyByteArray (untypedMutable target) (to * size) (untyped source) (from * size) (count * size)

-- | Target, offset, source, offset, count. The two may overlap.
copyMutablePrimArray
  :: (PrimMonad m, Prim a)
  => MutablePrimArray (PrimState m) a -> Int -> MutablePrimArray (PrimState m) a -> Int -> Int -> m ()
copyMutablePrimArray target to source from count = let size = width source in
  moveByteArray (untypedMutable target) (to * size) (untypedMutable source) (from * size) (count * size)

-- | Target, source, offset, count.
copyPrimArrayToPtr :: (PrimMonad m, Prim a) => Ptr a -> PrimArray a -> Int -> Int -> m ()
copyPrimArrayToPtr target = copyByteArrayToPtr target . untyped

-- | Target, source, offset, count.
copyMutablePrimArrayToPtr :: (PrimMonad m, Prim a) => Ptr a -> MutablePrimArray (PrimState m) a -> Int -> Int -> m ()
copyMutablePrimArrayToPtr target = copyMutableByteArrayToPtr target . untypedMutable

-- | Writes a value at that many places from an offset.
setPrimArray :: (Prim a, PrimMonad m) => MutablePrimArray (PrimState m) a -> Int -> Int -> a -> m ()
setPrimArray = setByteArray . untypedMutable

-- | Whether the two are one array.
sameMutablePrimArray :: MutablePrimArray s a -> MutablePrimArray s a -> Bool
sameMutablePrimArray a b = untypedMutable a == untypedMutable b

-- | The number of elements.
getSizeofMutablePrimArray :: (PrimMonad m, Prim a) => MutablePrimArray (PrimState m) a -> m Int
getSizeofMutablePrimArray array = (`quot` width array) <$!> getSizeofMutableByteArray (untypedMutable array)

-- | The number of elements of an array that is never shrunk.
sizeofMutablePrimArray :: Prim a => MutablePrimArray s a -> Int
sizeofMutablePrimArray array = sizeofMutableByteArray (untypedMutable array) `quot` width array

-- | The number of elements.
sizeofPrimArray :: Prim a => PrimArray a -> Int
sizeofPrimArray array = sizeofByteArray (untyped array) `quot` width array

-- | The address of a pinned array.
primArrayContents :: PrimArray a -> Ptr a
primArrayContents = castPtr . byteArrayContents . untyped

-- | The address of a pinned array.
mutablePrimArrayContents :: MutablePrimArray s a -> Ptr a
mutablePrimArrayContents = castPtr . mutableByteArrayContents . untypedMutable

-- | No elements.
emptyPrimArray :: PrimArray a
emptyPrimArray = typed emptyByteArray

-- | The elements.
primArrayToList :: Prim a => PrimArray a -> [a]
primArrayToList array = build (\link end -> foldrPrimArray link end array)
{-# INLINE primArrayToList #-}

-- | The elements of a list.
primArrayFromList :: Prim a => [a] -> PrimArray a
primArrayFromList = typed . byteArrayFromList

-- | The elements of a list of that length.
primArrayFromListN :: Prim a => Int -> [a] -> PrimArray a
primArrayFromListN count = typed . byteArrayFromListN count

-- | Folds from the right. The second evaluates each step.
foldrPrimArray, foldrPrimArray' :: Prim a => (a -> b -> b) -> b -> PrimArray a -> b
foldrPrimArray f z = foldrByteArray f z . untyped
foldrPrimArray' f z array =
  foldl' (\total i -> f (indexPrimArray array i) total) z [sizeofPrimArray array - 1, sizeofPrimArray array - 2 .. 0]
{-# INLINE foldrPrimArray #-}

-- | Folds from the left. The second evaluates each step.
foldlPrimArray, foldlPrimArray' :: Prim a => (b -> a -> b) -> b -> PrimArray a -> b
foldlPrimArray f z = foldl f z . primArrayToList
foldlPrimArray' f z = foldl' f z . primArrayToList
{-# INLINE foldlPrimArray' #-}

-- | Folds from the left with effects, evaluating each step.
foldlPrimArrayM' :: (Prim a, Monad m) => (b -> a -> m b) -> b -> PrimArray a -> m b
foldlPrimArrayM' f z = foldM (f $!) z . primArrayToList

-- | Runs an action for each element.
traversePrimArray_ :: (Applicative f, Prim a) => (a -> f b) -> PrimArray a -> f ()
traversePrimArray_ = itraversePrimArray_ . const

-- | 'traversePrimArray_' with each element's index.
itraversePrimArray_ :: (Applicative f, Prim a) => (Int -> a -> f b) -> PrimArray a -> f ()
itraversePrimArray_ f array = for_ [0 .. sizeofPrimArray array - 1] (\i -> f i $! indexPrimArray array i)
{-# INLINE itraversePrimArray_ #-}

-- | Applies a function to each element.
mapPrimArray :: (Prim a, Prim b) => (a -> b) -> PrimArray a -> PrimArray b
mapPrimArray = imapPrimArray . const

-- | 'mapPrimArray' with each element's index.
imapPrimArray :: (Prim a, Prim b) => (Int -> a -> b) -> PrimArray a -> PrimArray b
imapPrimArray f array = generatePrimArray (sizeofPrimArray array) (\i -> f i $! indexPrimArray array i)
{-# INLINE imapPrimArray #-}

-- | A function's value at each index below a size.
generatePrimArray :: Prim a => Int -> (Int -> a) -> PrimArray a
generatePrimArray count f = runST (generatePrimArrayP count (return . f))
{-# INLINE generatePrimArray #-}

-- | One element, that many times.
replicatePrimArray :: Prim a => Int -> a -> PrimArray a
replicatePrimArray count = generatePrimArray count . const

-- | The elements that pass a test.
filterPrimArray :: Prim a => (a -> Bool) -> PrimArray a -> PrimArray a
filterPrimArray keep array = runST (filterPrimArrayP (return . keep) array)

-- | Changes or drops each element.
mapMaybePrimArray :: (Prim a, Prim b) => (a -> Maybe b) -> PrimArray a -> PrimArray b
mapMaybePrimArray f array = runST (mapMaybePrimArrayP (return . f) array)

-- * With effects, by way of a list

traversePrimArray :: (Applicative f, Prim a, Prim b) => (a -> f b) -> PrimArray a -> f (PrimArray b)
traversePrimArray = itraversePrimArray . const

itraversePrimArray :: (Applicative f, Prim a, Prim b) => (Int -> a -> f b) -> PrimArray a -> f (PrimArray b)
itraversePrimArray f array = generatePrimArrayA (sizeofPrimArray array) (\i -> f i (indexPrimArray array i))

generatePrimArrayA :: (Applicative f, Prim a) => Int -> (Int -> f a) -> f (PrimArray a)
generatePrimArrayA count f = primArrayFromListN count <$> traverse f [0 .. count - 1]

replicatePrimArrayA :: (Applicative f, Prim a) => Int -> f a -> f (PrimArray a)
replicatePrimArrayA count = generatePrimArrayA count . const

filterPrimArrayA :: (Applicative f, Prim a) => (a -> f Bool) -> PrimArray a -> f (PrimArray a)
filterPrimArrayA keep = fmap primArrayFromList . filterM keep . primArrayToList

mapMaybePrimArrayA :: (Applicative f, Prim a, Prim b) => (a -> f (Maybe b)) -> PrimArray a -> f (PrimArray b)
mapMaybePrimArrayA f = fmap (primArrayFromList . catMaybes) . traverse f . primArrayToList

-- * With effects, in place, for monads that run each step once

traversePrimArrayP :: (PrimMonad m, Prim a, Prim b) => (a -> m b) -> PrimArray a -> m (PrimArray b)
traversePrimArrayP = itraversePrimArrayP . const

itraversePrimArrayP :: (Prim a, Prim b, PrimMonad m) => (Int -> a -> m b) -> PrimArray a -> m (PrimArray b)
itraversePrimArrayP f array = generatePrimArrayP (sizeofPrimArray array) (\i -> f i $! indexPrimArray array i)

generatePrimArrayP :: (PrimMonad m, Prim a) => Int -> (Int -> m a) -> m (PrimArray a)
generatePrimArrayP count f = do
  array <- newPrimArray count
  for_ [0 .. count - 1] (\i -> f i >>= writePrimArray array i)
  unsafeFreezePrimArray array
{-# INLINE generatePrimArrayP #-}

replicatePrimArrayP :: (PrimMonad m, Prim a) => Int -> m a -> m (PrimArray a)
replicatePrimArrayP count = generatePrimArrayP count . const

filterPrimArrayP :: (PrimMonad m, Prim a) => (a -> m Bool) -> PrimArray a -> m (PrimArray a)
filterPrimArrayP keep = mapMaybePrimArrayP (\x -> (x <$) . guard <$> keep x)

mapMaybePrimArrayP :: (PrimMonad m, Prim a, Prim b) => (a -> m (Maybe b)) -> PrimArray a -> m (PrimArray b)
mapMaybePrimArrayP f array = do
  kept <- newPrimArray (sizeofPrimArray array)
  count <- foldlPrimArrayM' (\i -> f >=> maybe (return i) (\y -> i + 1 <$ writePrimArray kept i y)) 0 array
  shrinkMutablePrimArray kept count
  unsafeFreezePrimArray kept

instance Eq (MutablePrimArray s a) where (==) = sameMutablePrimArray
instance (Eq a, Prim a) => Eq (PrimArray a) where a == b = toList a == toList b
instance (Ord a, Prim a) => Ord (PrimArray a) where compare a b = compare (toList a) (toList b)
instance NFData (MutablePrimArray s a) where rnf = rwhnf
instance NFData (PrimArray a) where rnf = rwhnf
instance Semigroup (PrimArray a) where a <> b = mconcat [a, b]
instance Monoid (PrimArray a) where { mempty = emptyPrimArray; mconcat = typed . mconcat . map untyped }

instance (Show a, Prim a) => Show (PrimArray a) where
  showsPrec precedence array =
    showParen (precedence > 10) (showString "fromListN " . shows (sizeofPrimArray array) . showChar ' ' . shows (toList array))

instance Prim a => IsList (PrimArray a) where
  type Item (PrimArray a) = a
  fromList = primArrayFromList
  toList = primArrayToList
