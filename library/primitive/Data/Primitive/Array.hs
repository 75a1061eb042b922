{-# LANGUAGE MagicHash, TypeFamilies, UnboxedTuples #-}

-- | Arrays of lazy elements, indexed from zero. Nothing here checks bounds.
module Data.Primitive.Array
  ( Array (..), MutableArray (..), newArray, readArray, writeArray, indexArray, indexArrayM, indexArray##
  , freezeArray, thawArray, runArray, createArray, unsafeFreezeArray, unsafeThawArray, sameMutableArray
  , copyArray, copyMutableArray, cloneArray, cloneMutableArray, sizeofArray, sizeofMutableArray, emptyArray
  , Exts.fromList, Exts.fromListN, arrayFromList, arrayFromListN, mapArray', traverseArrayP
  ) where

import Control.Applicative (Alternative (..))
import Control.DeepSeq
import Control.Monad
import Control.Monad.Primitive
import Control.Monad.ST
import Control.Monad.Zip
import Data.Foldable
import Data.Functor.Classes
import Data.Functor.Identity
import GHC.Exts hiding (IsList (..))
import qualified GHC.Exts as Exts

-- | An immutable array.
data Array a = Array {array# :: Array# a}

-- | A mutable array.
data MutableArray s a = MutableArray {marray# :: MutableArray# s a}

-- | One element, that many times.
newArray :: PrimMonad m => Int -> a -> m (MutableArray (PrimState m) a)
newArray (I# count) x = primitive (\s -> case newArray# count x s of (# t, array #) -> (# t, MutableArray array #))

-- | The element at an index.
readArray :: PrimMonad m => MutableArray (PrimState m) a -> Int -> m a
readArray (MutableArray array) (I# i) = primitive (readArray# array i)

-- | Replaces the element at an index.
writeArray :: PrimMonad m => MutableArray (PrimState m) a -> Int -> a -> m ()
writeArray (MutableArray array) (I# i) x = primitive_ (writeArray# array i x)

-- | The element at an index.
indexArray :: Array a -> Int -> a
indexArray array = runIdentity . indexArrayM array

-- | Fetches an element without evaluating it, so that the result does not keep the array alive.
indexArrayM :: Monad m => Array a -> Int -> m a
indexArrayM array i = case indexArray## array i of (# x #) -> return x

-- | 'indexArrayM' without a monad.
indexArray## :: Array a -> Int -> (# a #)
indexArray## (Array array) (I# i) = indexArray# array i

-- | An immutable copy of the slice with that offset and length.
freezeArray :: PrimMonad m => MutableArray (PrimState m) a -> Int -> Int -> m (Array a)
freezeArray array offset count = cloneMutableArray array offset count >>= unsafeFreezeArray

-- | A mutable copy of a slice.
thawArray :: PrimMonad m => Array a -> Int -> Int -> m (MutableArray (PrimState m) a)
thawArray (Array array) = cloneMutableArray (MutableArray (unsafeCoerce# array))

-- | A copy of a slice.
cloneArray :: Array a -> Int -> Int -> Array a
cloneArray array offset count = runArray (thawArray array offset count)

-- | A copy of a slice.
cloneMutableArray :: PrimMonad m => MutableArray (PrimState m) a -> Int -> Int -> m (MutableArray (PrimState m) a)
cloneMutableArray (MutableArray array) (I# offset) (I# count) =
  primitive (\s -> case cloneMutableArray# array offset count s of (# t, copy #) -> (# t, MutableArray copy #))

-- | The array that an action leaves.
runArray :: (forall s. ST s (MutableArray s a)) -> Array a
runArray action = runST (action >>= unsafeFreezeArray)
{-# INLINE runArray #-}

-- | An array of one element, as an action changes it.
createArray :: Int -> a -> (forall s. MutableArray s a -> ST s ()) -> Array a
createArray count x change = runArray (newArray count x >>= \array -> array <$ change array)
{-# INLINE createArray #-}

-- | The same array, which must not be written again.
unsafeFreezeArray :: PrimMonad m => MutableArray (PrimState m) a -> m (Array a)
unsafeFreezeArray (MutableArray array) =
  primitive (\s -> case unsafeFreezeArray# array s of (# t, frozen #) -> (# t, Array frozen #))

-- | The same array, whose immutable form must not be used again.
unsafeThawArray :: PrimMonad m => Array a -> m (MutableArray (PrimState m) a)
unsafeThawArray (Array array) =
  primitive (\s -> case unsafeThawArray# array s of (# t, thawed #) -> (# t, MutableArray thawed #))

-- | Whether the two are one array.
sameMutableArray :: MutableArray s a -> MutableArray s a -> Bool
sameMutableArray (MutableArray a) (MutableArray b) = isTrue# (sameMutableArray# a b)

-- | Target, offset, source, offset, count.
copyArray :: PrimMonad m => MutableArray (PrimState m) a -> Int -> Array a -> Int -> Int -> m ()
copyArray target to (Array source) = copyMutableArray target to (MutableArray (unsafeCoerce# source))

-- | Target, offset, source, offset, count. The two may overlap.
copyMutableArray
  :: PrimMonad m => MutableArray (PrimState m) a -> Int -> MutableArray (PrimState m) a -> Int -> Int -> m ()
copyMutableArray (MutableArray target) (I# to) (MutableArray source) (I# from) (I# count) =
  primitive_ (copyMutableArray# source from target to count)

-- | The number of elements.
sizeofArray :: Array a -> Int
sizeofArray (Array array) = I# (sizeofArray# array)

-- | The number of elements.
sizeofMutableArray :: MutableArray s a -> Int
sizeofMutableArray (MutableArray array) = I# (sizeofMutableArray# array)

-- | No elements.
emptyArray :: Array a
emptyArray = runArray (newArray 0 unset)
{-# NOINLINE emptyArray #-}

unset :: a
unset = errorWithoutStackTrace "Data.Primitive.Array: uninitialised element"

-- | The elements of a list.
arrayFromList :: [a] -> Array a
arrayFromList list = arrayFromListN (length list) list

-- | The elements of a list of that length.
arrayFromListN :: Int -> [a] -> Array a
arrayFromListN count list = createArray count unset (\array -> fill array 0 list)
  where
    fill array !i (x : rest) | i < count = writeArray array i x >> fill array (i + 1) rest
    fill _ i rest = unless (i == count && null rest) (errorWithoutStackTrace "fromListN: the list has another length")

-- | 'fmap' that evaluates each result.
mapArray' :: (a -> b) -> Array a -> Array b
mapArray' f array = runST (traverseArrayP (\x -> return $! f x) array)

-- | 'traverse' that writes each result at once, for monads that run each step once.
traverseArrayP :: PrimMonad m => (a -> m b) -> Array a -> m (Array b)
traverseArrayP f array = do
  results <- newArray (length array) unset
  for_ [0 .. length array - 1] (\i -> indexArrayM array i >>= f >>= writeArray results i)
  unsafeFreezeArray results
{-# INLINE traverseArrayP #-}

instance Foldable Array where
  foldr f z !array = go 0
    where
      go i = if i < sizeofArray array then case indexArray## array i of (# x #) -> f x (go (i + 1)) else z
  {-# INLINE foldr #-}
  length = sizeofArray
  null = (== 0) . sizeofArray

instance Semigroup (Array a) where
  a <> b = createArray (length a + length b) unset $ \both ->
    copyArray both 0 a 0 (length a) >> copyArray both (length a) b 0 (length b)

instance Show1 Array where
  liftShowsPrec _ many precedence array =
    showParen (precedence > 10) (showString "fromListN " . shows (length array) . showChar ' ' . many (toList array))

instance Exts.IsList (Array a) where
  type Item (Array a) = a
  fromList = arrayFromList
  fromListN = arrayFromListN
  toList = toList

instance Eq (MutableArray s a) where (==) = sameMutableArray
instance Eq a => Eq (Array a) where (==) = eq1
instance Ord a => Ord (Array a) where compare = compare1
instance Show a => Show (Array a) where showsPrec = showsPrec1
instance Eq1 Array where liftEq equal a b = length a == length b && liftEq equal (toList a) (toList b)
instance Ord1 Array where liftCompare order a b = liftCompare order (toList a) (toList b)
instance NFData a => NFData (Array a) where rnf = rnf1
instance NFData1 Array where liftRnf f = foldl' (const f) ()
instance Monoid (Array a) where mempty = emptyArray
instance Functor Array where fmap f array = runST (traverseArrayP (return . f) array)
instance Traversable Array where traverse f array = arrayFromListN (length array) <$> traverse f (toList array)
instance Applicative Array where { pure x = runArray (newArray 1 x); (<*>) = ap }
instance Monad Array where array >>= f = arrayFromList (concatMap (toList . f) array)
instance MonadFail Array where fail _ = emptyArray
instance Alternative Array where { empty = emptyArray; (<|>) = (<>) }
instance MonadPlus Array
instance MonadZip Array where mzipWith f a b = arrayFromList (zipWith f (toList a) (toList b))
