{-# LANGUAGE CPP, MagicHash #-}

-- | The classes of arrays. A function whose name starts with @unsafe@ takes offsets from 0 and checks none.
module Data.Array.Base
  ( IArray (..), array, listArray, accumArray, (!), indices, elems, assocs, (//), accum, amap, ixmap
  , MArray (..), newListArray, readArray, writeArray, getElems, getAssocs, mapArray, mapIndices
  , freeze, thaw, unsafeFreeze, unsafeThaw, safeRangeSize, safeIndex, arrEleBottom
  , UArray (..), STUArray (..), IOArray (..), IOUArray (..)
  , unsafeFreezeSTUArray, unsafeThawSTUArray, freezeSTUArray, thawSTUArray, castSTUArray, castIOUArray
  ) where

import Control.Monad
import qualified Control.Monad.ST.Lazy as Lazy
import Data.Array.Storage
import GHC.Arr (Array, STArray, forOffsets, safeIndex, safeRangeSize, withOffsets)
import qualified GHC.Arr as Boxed
import GHC.Base (RealWorld, unsafeCoerce#)
import GHC.IO (stToIO)
import GHC.Ix
import GHC.Ptr
import GHC.Read
import GHC.ST
import GHC.Sized
import Text.Read (Lexeme (Ident), prec, step)

-- The macro brackets its type, which may be an application.
{- HLINT ignore "Redundant bracket" -}

infixl 9 !, //

-- | How the arrays that the phantom type mentions are held.
--
-- 'Boxed' promises the representation of 'Array', or of 'STArray' in 'ST'; 'Unboxed' that of 'UArray', or of
-- 'STUArray' in 'ST'. Between equal layouts, freezing and thawing need not visit the elements.
data Layout t = Boxed | Unboxed | Opaque

-- | Immutable arrays of type @a@ with elements of type @e@.
class IArray a e where
  bounds :: Ix i => a i e -> (i, i)
  numElements :: Ix i => a i e -> Int
  unsafeArray :: Ix i => (i, i) -> [(Int, e)] -> a i e
  unsafeAt :: Ix i => a i e -> Int -> e

  unsafeReplace :: Ix i => a i e -> [(Int, e)] -> a i e
  unsafeReplace a pairs = fromBoxed (Boxed.unsafeReplace (toBoxed a) pairs)

  unsafeAccum :: Ix i => (e -> x -> e) -> a i e -> [(Int, x)] -> a i e
  unsafeAccum f a pairs = fromBoxed (Boxed.unsafeAccum f (toBoxed a) pairs)

  unsafeAccumArray :: Ix i => (e -> x -> e) -> e -> (i, i) -> [(Int, x)] -> a i e
  unsafeAccumArray f initial limits pairs = fromBoxed (Boxed.unsafeAccumArray f initial limits pairs)

  listArray# :: Ix i => (i, i) -> [e] -> a i e
  listArray# limits list = unsafeArray limits (zip [0 .. safeRangeSize limits - 1] list)

  frozenLayout# :: Layout (a () e)
  frozenLayout# = Opaque

toBoxed :: (IArray a e, Ix i) => a i e -> Array i e
toBoxed a = Boxed.listArray (bounds a) (elems a)

fromBoxed :: (IArray a e, Ix i) => Array i e -> a i e
fromBoxed a = listArray (Boxed.bounds a) (Boxed.elems a)

-- | An array from its bounds and its associations.
array :: (IArray a e, Ix i) => (i, i) -> [(i, e)] -> a i e
array limits pairs = case safeRangeSize limits of !count -> unsafeArray limits (withOffsets limits count pairs)
{-# INLINE array #-}

-- | An array from its bounds and its elements in order.
listArray :: (IArray a e, Ix i) => (i, i) -> [e] -> a i e
listArray = listArray#
{-# INLINE listArray #-}

-- | An array in which each element combines an initial value with those associated with its index.
accumArray :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> a i e
accumArray f initial limits pairs =
  case safeRangeSize limits of !count -> unsafeAccumArray f initial limits (withOffsets limits count pairs)
{-# INLINE accumArray #-}

-- | The element at an index.
(!) :: (IArray a e, Ix i) => a i e -> i -> e
a ! i = unsafeAt a (safeIndex (bounds a) (numElements a) i)
{-# INLINE (!) #-}

-- | The indices in order.
indices :: (IArray a e, Ix i) => a i e -> [i]
indices = range . bounds
{-# INLINE indices #-}

-- | The elements in order.
elems :: forall a e i. (IArray a e, Ix i) => a i e -> [e]
elems !a = case frozenLayout# :: Layout (a () e) of
  Boxed -> Boxed.elems (unsafeCoerce# a)
  Unboxed -> [e | offset <- [0 .. numElements a - 1], let !e = unsafeAt a offset]
  Opaque -> map (unsafeAt a) [0 .. numElements a - 1]
{-# INLINE elems #-}

-- | The indices with their elements, in order.
assocs :: (IArray a e, Ix i) => a i e -> [(i, e)]
assocs !a = [(i, a ! i) | i <- indices a]
{-# INLINE assocs #-}

-- | A copy with some elements replaced.
(//) :: (IArray a e, Ix i) => a i e -> [(i, e)] -> a i e
(//) !a pairs = unsafeReplace a (withOffsets (bounds a) (numElements a) pairs)
{-# INLINE (//) #-}

-- | A copy in which elements are combined with the values associated with their indices.
accum :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
accum f !a pairs = unsafeAccum f a (withOffsets (bounds a) (numElements a) pairs)
{-# INLINE accum #-}

-- | Applies a function to every element.
amap :: (IArray a x, IArray a e, Ix i) => (x -> e) -> a i x -> a i e
amap f a = listArray (bounds a) (map f (elems a))
{-# INLINE amap #-}

-- | An array with new bounds, whose elements a function of the indices picks from another.
ixmap :: (IArray a e, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> a i e
ixmap limits f a = array limits [(i, a ! f i) | i <- range limits]

instance IArray Array e where
  bounds = Boxed.bounds
  numElements = Boxed.numElements
  unsafeArray = Boxed.unsafeArray
  unsafeAt = Boxed.unsafeAt
  unsafeReplace = Boxed.unsafeReplace
  unsafeAccum = Boxed.unsafeAccum
  unsafeAccumArray = Boxed.unsafeAccumArray
  listArray# = Boxed.listArray
  frozenLayout# = Boxed

instance (Ix i, Eq e, IArray UArray e) => Eq (UArray i e) where
  a == b
    | numElements a == 0 = numElements b == 0
    | otherwise = bounds a == bounds b && all (\i -> unsafeAt a i == unsafeAt b i) [0 .. numElements a - 1]

instance (Ix i, Ord e, IArray UArray e) => Ord (UArray i e) where
  compare a b
    | bounds a == bounds b = foldMap (\i -> compare (unsafeAt a i) (unsafeAt b i)) [0 .. numElements a - 1]
    | otherwise = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e, IArray UArray e) => Show (UArray i e) where
  showsPrec precedence = showsPrec precedence . toBoxed

instance (Ix i, Read i, Read e, IArray UArray e) => Read (UArray i e) where
  readPrec = parens (prec 10 (expectP (Ident "array") >> array <$> step readPrec <*> step readPrec))
  readListPrec = readListPrecDefault

-- | Mutable arrays of type @a@ with elements of type @e@, in the monad @m@.
class Monad m => MArray a e m where
  getBounds :: Ix i => a i e -> m (i, i)
  getNumElements :: Ix i => a i e -> m Int

  -- | A new array that holds one value everywhere.
  newArray :: Ix i => (i, i) -> e -> m (a i e)
  newArray limits e = do
    a <- unsafeNewArray_ limits
    a <$ forM_ [0 .. safeRangeSize limits - 1] (\offset -> unsafeWrite a offset e)

  -- | A new array whose elements are undefined, or zero if they are unboxed.
  newArray_ :: Ix i => (i, i) -> m (a i e)
  newArray_ limits = newArray limits arrEleBottom

  -- | A new array whose elements are not set.
  unsafeNewArray_ :: Ix i => (i, i) -> m (a i e)
  unsafeNewArray_ limits = newArray limits arrEleBottom

  unsafeRead :: Ix i => a i e -> Int -> m e
  unsafeWrite :: Ix i => a i e -> Int -> e -> m ()

  mutableLayout# :: Layout (m (a () e))
  mutableLayout# = Opaque

-- | The element that nothing has set.
arrEleBottom :: a
arrEleBottom = errorWithoutStackTrace "MArray: undefined array element"
{-# NOINLINE arrEleBottom #-}

-- | A new array from its bounds and its elements in order.
newListArray :: (MArray a e m, Ix i) => (i, i) -> [e] -> m (a i e)
newListArray limits list = do
  a <- newArray_ limits
  count <- getNumElements a
  forOffsets count list (unsafeWrite a)
  pure a
{-# INLINE newListArray #-}

-- | The element at an index.
readArray :: (MArray a e m, Ix i) => a i e -> i -> m e
readArray a i = do
  limits <- getBounds a
  count <- getNumElements a
  unsafeRead a $! safeIndex limits count i
{-# INLINE readArray #-}

-- | Replaces the element at an index.
writeArray :: (MArray a e m, Ix i) => a i e -> i -> e -> m ()
writeArray a i e = do
  limits <- getBounds a
  count <- getNumElements a
  case safeIndex limits count i of !offset -> unsafeWrite a offset e
{-# INLINE writeArray #-}

-- | The elements in order.
getElems :: (MArray a e m, Ix i) => a i e -> m [e]
getElems a = getNumElements a >>= go []
  where
    go later count = if count == 0 then pure later else unsafeRead a (count - 1) >>= \e -> go (e : later) (count - 1)

-- | The indices with their elements, in order.
getAssocs :: (MArray a e m, Ix i) => a i e -> m [(i, e)]
getAssocs a = liftM2 (zip . range) (getBounds a) (getElems a)

-- | A new array of a function's results on the elements.
mapArray :: (MArray a x m, MArray a e m, Ix i) => (x -> e) -> a i x -> m (a i e)
mapArray f a = do
  result <- getBounds a >>= newArray_
  count <- getNumElements a
  result <$ forM_ [0 .. count - 1] (\offset -> unsafeRead a offset >>= unsafeWrite result offset . f)

-- | A new array with new bounds, whose elements a function of the indices picks from another.
mapIndices :: (MArray a e m, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> m (a i e)
mapIndices limits f a = do
  result <- newArray_ limits
  result <$ forM_ (range limits) (\i -> readArray a (f i) >>= writeArray result i)

-- | Picks the conversion for boxed arrays, that for unboxed ones, or the general one. See 'Layout'.
converting :: Layout t -> Layout u -> boxed -> unboxed -> f -> f
converting Boxed Boxed boxed _ _ = unsafeCoerce# boxed
converting Unboxed Unboxed _ unboxed _ = unsafeCoerce# unboxed
converting _ _ _ _ general = general
{-# INLINE converting #-}

-- | An immutable copy.
freeze :: forall i a e m b. (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
freeze = converting (mutableLayout# :: Layout (m (a () e))) (frozenLayout# :: Layout (b () e))
  Boxed.freezeSTArray freezeSTUArray (\a -> getBounds a >>= \limits -> listArray limits <$!> getElems a)
{-# INLINE freeze #-}

-- | 'freeze' that may share the elements' storage, so the array must not be written again.
unsafeFreeze :: forall i a e m b. (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
unsafeFreeze = converting (mutableLayout# :: Layout (m (a () e))) (frozenLayout# :: Layout (b () e))
  Boxed.unsafeFreezeSTArray unsafeFreezeSTUArray freeze
{-# INLINE unsafeFreeze #-}

-- | A mutable copy.
thaw :: forall i a e b m. (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
thaw = converting (frozenLayout# :: Layout (a () e)) (mutableLayout# :: Layout (m (b () e)))
  Boxed.thawSTArray thawSTUArray (\a -> newListArray (bounds a) (elems a))
{-# INLINE thaw #-}

-- | 'thaw' that may share the elements' storage, so the immutable array must not be used again.
unsafeThaw :: forall i a e b m. (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
unsafeThaw = converting (frozenLayout# :: Layout (a () e)) (mutableLayout# :: Layout (m (b () e)))
  Boxed.unsafeThawSTArray unsafeThawSTUArray thaw
{-# INLINE unsafeThaw #-}

instance MArray (STArray s) e (ST s) where
  getBounds a = pure $! Boxed.boundsSTArray a
  getNumElements a = pure $! Boxed.numElementsSTArray a
  newArray = Boxed.newSTArray
  unsafeRead = Boxed.unsafeReadSTArray
  unsafeWrite = Boxed.unsafeWriteSTArray
  mutableLayout# = Boxed

instance MArray (STArray s) e (Lazy.ST s) where
  getBounds = pure . Boxed.boundsSTArray
  getNumElements = pure . Boxed.numElementsSTArray
  newArray limits = Lazy.strictToLazyST . Boxed.newSTArray limits
  unsafeRead a = Lazy.strictToLazyST . Boxed.unsafeReadSTArray a
  unsafeWrite a offset = Lazy.strictToLazyST . Boxed.unsafeWriteSTArray a offset

-- | A mutable array of lazy elements in 'IO'.
newtype IOArray i e = IOArray (STArray RealWorld i e)
  deriving (Eq)

-- | A mutable array of unboxed elements in 'IO'.
newtype IOUArray i e = IOUArray (STUArray RealWorld i e)
  deriving (Eq)

instance MArray IOArray e IO where
  getBounds (IOArray a) = stToIO (getBounds a)
  getNumElements (IOArray a) = stToIO (getNumElements a)
  newArray limits e = stToIO (IOArray <$!> newArray limits e)
  unsafeRead (IOArray a) offset = stToIO (unsafeRead a offset)
  unsafeWrite (IOArray a) offset e = stToIO (unsafeWrite a offset e)
  mutableLayout# = Boxed

-- | The same bytes as elements of another type.
castIOUArray :: IOUArray i a -> IO (IOUArray i b)
castIOUArray (IOUArray a) = stToIO (IOUArray <$> castSTUArray a)

filled :: (Ix i, Element e) => (i, i) -> e -> ST s (STUArray s i e)
filled limits e = unsafeNewSTUArray limits >>= \a -> a <$ fillElements a e
{-# INLINE filled #-}

create :: (forall s. ST s (STUArray s i e)) -> (forall s. STUArray s i e -> ST s ()) -> UArray i e
create new fill = runST (new >>= \a -> fill a >> unsafeFreezeSTUArray a)
{-# INLINE create #-}

writeAll :: Element e => [(Int, e)] -> STUArray s i e -> ST s ()
writeAll pairs a = forM_ pairs (uncurry (writeElement a))
{-# INLINE writeAll #-}

writeInOrder :: Element e => [e] -> STUArray s i e -> ST s ()
writeInOrder list a@(STUArray _ _ count _) = forOffsets count list (writeElement a)
{-# INLINE writeInOrder #-}

combineAll :: Element e => (e -> x -> e) -> [(Int, x)] -> STUArray s i e -> ST s ()
combineAll f pairs a = forM_ pairs (\(offset, x) -> readElement a offset >>= \e -> writeElement a offset (f e x))
{-# INLINE combineAll #-}

#define UNBOXED(T) \
instance IArray UArray (T) where \
  { bounds (UArray low high _ _) = (low, high); numElements (UArray _ _ count _) = count; unsafeAt = indexElement \
  ; unsafeArray limits pairs = create (zeroedSTUArray limits) (writeAll pairs); {-# INLINE unsafeArray #-} \
  ; unsafeReplace a pairs = create (thawSTUArray a) (writeAll pairs); {-# INLINE unsafeReplace #-} \
  ; unsafeAccum f a pairs = create (thawSTUArray a) (combineAll f pairs); {-# INLINE unsafeAccum #-} \
  ; unsafeAccumArray f e limits pairs = create (filled limits e) (combineAll f pairs); {-# INLINE unsafeAccumArray #-} \
  ; listArray# limits list = create (zeroedSTUArray limits) (writeInOrder list); {-# INLINE listArray# #-} \
  ; frozenLayout# = Unboxed }; \
instance MArray (STUArray s) (T) (ST s) where \
  { getBounds (STUArray low high _ _) = pure (low, high); getNumElements (STUArray _ _ count _) = pure count \
  ; newArray = filled; newArray_ = zeroedSTUArray; unsafeNewArray_ = unsafeNewSTUArray \
  ; unsafeRead = readElement; unsafeWrite = writeElement; mutableLayout# = Unboxed }; \
instance MArray IOUArray (T) IO where \
  { getBounds (IOUArray a) = stToIO (getBounds a); getNumElements (IOUArray a) = stToIO (getNumElements a) \
  ; newArray limits e = stToIO (IOUArray <$!> filled limits e); {-# INLINE newArray #-} \
  ; newArray_ limits = stToIO (IOUArray <$!> zeroedSTUArray limits) \
  ; unsafeNewArray_ limits = stToIO (IOUArray <$!> unsafeNewSTUArray limits) \
  ; unsafeRead (IOUArray a) offset = stToIO (readElement a offset); {-# INLINE unsafeRead #-} \
  ; unsafeWrite (IOUArray a) offset e = stToIO (writeElement a offset e); {-# INLINE unsafeWrite #-} \
  ; mutableLayout# = Unboxed }

UNBOXED(Bool)
UNBOXED(Char)
UNBOXED(Int)
UNBOXED(Int8)
UNBOXED(Int16)
UNBOXED(Int32)
UNBOXED(Int64)
UNBOXED(Word)
UNBOXED(Word8)
UNBOXED(Word16)
UNBOXED(Word32)
UNBOXED(Word64)
UNBOXED(Float)
UNBOXED(Double)
UNBOXED(Ptr x)
UNBOXED(FunPtr x)
