{-# LANGUAGE MagicHash, PatternSynonyms, TypeFamilies, UnboxedTuples #-}

-- | "Data.Primitive.Array" under other names: idler has one kind of array for all sizes.
module Data.Primitive.SmallArray
  ( SmallArray (SmallArray), SmallMutableArray (SmallMutableArray), newSmallArray, readSmallArray, writeSmallArray
  , indexSmallArray, indexSmallArrayM, indexSmallArray##, freezeSmallArray, thawSmallArray, runSmallArray
  , createSmallArray, unsafeFreezeSmallArray, unsafeThawSmallArray, copySmallArray, copySmallMutableArray
  , cloneSmallArray, cloneSmallMutableArray, sizeofSmallArray, sizeofSmallMutableArray, emptySmallArray
  , smallArrayFromList, smallArrayFromListN, mapSmallArray', traverseSmallArrayP
  ) where

import Control.Applicative (Alternative)
import Control.DeepSeq
import Control.Monad
import Control.Monad.Primitive
import Control.Monad.ST
import Control.Monad.Zip
import Data.Foldable (toList)
import Data.Functor.Classes
import Data.Primitive.Array
import GHC.Exts (Array#, MutableArray#)
import qualified GHC.Exts as Exts

-- | An immutable array.
newtype SmallArray a = Small {large :: Array a}
  deriving ( Eq, Ord, Eq1, Ord1, Show1, NFData, NFData1, Semigroup, Monoid, Functor, Foldable, Traversable, Applicative
           , Monad, MonadFail, Alternative, MonadPlus, MonadZip )

-- | A mutable array.
newtype SmallMutableArray s a = SmallMutable {largeMutable :: MutableArray s a}
  deriving (Eq)

pattern SmallArray :: Array# a -> SmallArray a
pattern SmallArray array = Small (Array array)

pattern SmallMutableArray :: MutableArray# s a -> SmallMutableArray s a
pattern SmallMutableArray array = SmallMutable (MutableArray array)

instance Show a => Show (SmallArray a) where showsPrec = showsPrec1

instance Exts.IsList (SmallArray a) where
  type Item (SmallArray a) = a
  fromList = smallArrayFromList
  fromListN = smallArrayFromListN
  toList = toList

newSmallArray :: PrimMonad m => Int -> a -> m (SmallMutableArray (PrimState m) a)
newSmallArray count = fmap SmallMutable . newArray count

readSmallArray :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> m a
readSmallArray = readArray . largeMutable

writeSmallArray :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> a -> m ()
writeSmallArray = writeArray . largeMutable

indexSmallArray :: SmallArray a -> Int -> a
indexSmallArray = indexArray . large

indexSmallArrayM :: Monad m => SmallArray a -> Int -> m a
indexSmallArrayM = indexArrayM . large

indexSmallArray## :: SmallArray a -> Int -> (# a #)
indexSmallArray## (Small array) = indexArray## array

freezeSmallArray :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> Int -> m (SmallArray a)
freezeSmallArray (SmallMutable array) offset = fmap Small . freezeArray array offset

thawSmallArray :: PrimMonad m => SmallArray a -> Int -> Int -> m (SmallMutableArray (PrimState m) a)
thawSmallArray (Small array) offset = fmap SmallMutable . thawArray array offset

cloneSmallArray :: SmallArray a -> Int -> Int -> SmallArray a
cloneSmallArray (Small array) offset = Small . cloneArray array offset

cloneSmallMutableArray
  :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> Int -> m (SmallMutableArray (PrimState m) a)
cloneSmallMutableArray (SmallMutable array) offset = fmap SmallMutable . cloneMutableArray array offset

runSmallArray :: (forall s. ST s (SmallMutableArray s a)) -> SmallArray a
runSmallArray action = Small (runArray (largeMutable <$> action))

createSmallArray :: Int -> a -> (forall s. SmallMutableArray s a -> ST s ()) -> SmallArray a
createSmallArray count x change = Small (createArray count x (change . SmallMutable))

unsafeFreezeSmallArray :: PrimMonad m => SmallMutableArray (PrimState m) a -> m (SmallArray a)
unsafeFreezeSmallArray = fmap Small . unsafeFreezeArray . largeMutable

unsafeThawSmallArray :: PrimMonad m => SmallArray a -> m (SmallMutableArray (PrimState m) a)
unsafeThawSmallArray = fmap SmallMutable . unsafeThawArray . large

copySmallArray :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> SmallArray a -> Int -> Int -> m ()
copySmallArray (SmallMutable target) to = copyArray target to . large

copySmallMutableArray
  :: PrimMonad m => SmallMutableArray (PrimState m) a -> Int -> SmallMutableArray (PrimState m) a -> Int -> Int -> m ()
copySmallMutableArray (SmallMutable target) to = copyMutableArray target to . largeMutable

sizeofSmallArray :: SmallArray a -> Int
sizeofSmallArray = sizeofArray . large

sizeofSmallMutableArray :: SmallMutableArray s a -> Int
sizeofSmallMutableArray = sizeofMutableArray . largeMutable

emptySmallArray :: SmallArray a
emptySmallArray = Small emptyArray

smallArrayFromList :: [a] -> SmallArray a
smallArrayFromList = Small . arrayFromList

smallArrayFromListN :: Int -> [a] -> SmallArray a
smallArrayFromListN count = Small . arrayFromListN count

mapSmallArray' :: (a -> b) -> SmallArray a -> SmallArray b
mapSmallArray' f = Small . mapArray' f . large

traverseSmallArrayP :: PrimMonad m => (a -> m b) -> SmallArray a -> m (SmallArray b)
traverseSmallArrayP f = fmap Small . traverseArrayP f . large
