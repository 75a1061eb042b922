{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Arrays of lazy elements. A function whose name starts with @unsafe@ takes offsets from 0 and checks none.
module GHC.Arr
  ( Ix (..), Array (..), STArray (..), arrEleBottom, safeRangeSize, safeIndex, forOffsets, withOffsets
  , array, listArray, (!), bounds, numElements, indices, elems, assocs, accumArray, (//), accum, amap, ixmap
  , unsafeArray, unsafeAt, unsafeReplace, unsafeAccum, unsafeAccumArray
  , newSTArray, boundsSTArray, numElementsSTArray, readSTArray, writeSTArray, unsafeReadSTArray, unsafeWriteSTArray
  , freezeSTArray, thawSTArray, unsafeFreezeSTArray, unsafeThawSTArray
  ) where

import qualified Data.Foldable as Foldable
import Data.Traversable (Traversable (traverse))
import GHC.Base
import GHC.Ix
import GHC.List
import GHC.Num
import GHC.Read
import GHC.ST
import GHC.Show
import Text.ParserCombinators.ReadPrec (prec, step)
import Text.Read.Lex (Lexeme (Ident))

infixl 9 !, //

-- | An immutable array: its bounds, its size and its elements.
data Array i e = Array !i !i !Int (Array# e)

-- | A mutable array: its bounds, its size and its elements.
data STArray s i e = STArray !i !i !Int (MutableArray# s e)

instance Eq (STArray s i e) where
  STArray _ _ _ a == STArray _ _ _ b = isTrue# (sameObject# a b)

-- | The element that nothing has defined.
arrEleBottom :: a
arrEleBottom = errorWithoutStackTrace "(Array.!): undefined array element"
{-# NOINLINE arrEleBottom #-}

-- | The size of an array with those bounds.
safeRangeSize :: Ix i => (i, i) -> Int
safeRangeSize limits = case rangeSize limits of !count -> if count < 0 then negativeRange else count
{-# INLINE safeRangeSize #-}

negativeRange :: Int
negativeRange = errorWithoutStackTrace "Negative range size"
{-# NOINLINE negativeRange #-}

-- | The offset of an index in an array with those bounds and that size.
safeIndex :: Ix i => (i, i) -> Int -> i -> Int
safeIndex = arrayIndex#
{-# INLINE safeIndex #-}

-- | Turns the indices of associations into checked offsets.
withOffsets :: Ix i => (i, i) -> Int -> [(i, e)] -> [(Int, e)]
withOffsets limits count = map (\(i, e) -> case safeIndex limits count i of !offset -> (offset, e))
{-# INLINE withOffsets #-}

-- | Runs an action on each element of a list with its offset, and looks no further than that many elements.
forOffsets :: Monad m => Int -> [e] -> (Int -> e -> m ()) -> m ()
forOffsets !count list action = when (count > 0) (foldr next (\ !_ -> pure ()) list 0)
  where
    next e rest = oneShot (\ !offset -> action offset e >> when (offset + 1 < count) (rest (offset + 1)))
{-# INLINE forOffsets #-}

-- | A new array that holds one value everywhere.
newSTArray :: Ix i => (i, i) -> e -> ST s (STArray s i e)
newSTArray limits@(low, high) = allocate low high (safeRangeSize limits)
{-# INLINE newSTArray #-}

allocate :: i -> i -> Int -> e -> ST s (STArray s i e)
allocate low high count@(I# n) e = ST $ \s -> case newArray# n e s of
  (# t, cells #) -> case STArray low high count cells of !result -> (# t, result #)
{-# INLINE allocate #-}

-- | The bounds.
boundsSTArray :: STArray s i e -> (i, i)
boundsSTArray (STArray low high _ _) = (low, high)
{-# INLINE boundsSTArray #-}

-- | The size.
numElementsSTArray :: STArray s i e -> Int
numElementsSTArray (STArray _ _ count _) = count
{-# INLINE numElementsSTArray #-}

-- | The element at an index.
readSTArray :: Ix i => STArray s i e -> i -> ST s e
readSTArray a@(STArray low high count _) i = unsafeReadSTArray a (safeIndex (low, high) count i)
{-# INLINE readSTArray #-}

-- | Replaces the element at an index.
writeSTArray :: Ix i => STArray s i e -> i -> e -> ST s ()
writeSTArray a@(STArray low high count _) i = unsafeWriteSTArray a (safeIndex (low, high) count i)
{-# INLINE writeSTArray #-}

-- | The element at an offset.
unsafeReadSTArray :: STArray s i e -> Int -> ST s e
unsafeReadSTArray (STArray _ _ _ cells) (I# i) = ST (readArray# cells i)
{-# INLINE unsafeReadSTArray #-}

-- | Replaces the element at an offset.
unsafeWriteSTArray :: STArray s i e -> Int -> e -> ST s ()
unsafeWriteSTArray (STArray _ _ _ cells) (I# i) e = ST (\s -> case writeArray# cells i e s of t -> (# t, () #))
{-# INLINE unsafeWriteSTArray #-}

-- | The same array, which must not be written again.
unsafeFreezeSTArray :: STArray s i e -> ST s (Array i e)
unsafeFreezeSTArray (STArray low high count cells) = ST $ \s -> case unsafeFreezeArray# cells s of
  (# t, frozen #) -> case Array low high count frozen of !result -> (# t, result #)
{-# INLINE unsafeFreezeSTArray #-}

-- | The same array, whose immutable form must not be used again.
unsafeThawSTArray :: Array i e -> ST s (STArray s i e)
unsafeThawSTArray (Array low high count frozen) = ST $ \s -> case unsafeThawArray# frozen s of
  (# t, cells #) -> case STArray low high count cells of !result -> (# t, result #)
{-# INLINE unsafeThawSTArray #-}

-- | An immutable copy.
freezeSTArray :: STArray s i e -> ST s (Array i e)
freezeSTArray (STArray low high count@(I# n) cells) = ST $ \s -> case freezeArray# cells 0# n s of
  (# t, frozen #) -> case Array low high count frozen of !result -> (# t, result #)

-- | A mutable copy.
thawSTArray :: Array i e -> ST s (STArray s i e)
thawSTArray (Array low high count@(I# n) frozen) = ST $ \s -> case thawArray# frozen 0# n s of
  (# t, cells #) -> case STArray low high count cells of !result -> (# t, result #)

create :: (forall s. ST s (STArray s i e)) -> (forall s. STArray s i e -> ST s ()) -> Array i e
create new fill = runST (new >>= \a -> fill a >> unsafeFreezeSTArray a)
{-# INLINE create #-}

writeAll :: [(Int, e)] -> STArray s i e -> ST s ()
writeAll pairs a = foldr (\(offset, e) rest -> unsafeWriteSTArray a offset e >> rest) (pure ()) pairs
{-# INLINE writeAll #-}

combineAll :: (e -> a -> e) -> [(Int, a)] -> STArray s i e -> ST s ()
combineAll f pairs a = foldr combine (pure ()) pairs
  where
    combine (offset, new) rest = do
      old <- unsafeReadSTArray a offset
      unsafeWriteSTArray a offset $! f old new
      rest
{-# INLINE combineAll #-}

-- | An array from its bounds and its associations.
array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array limits pairs = case safeRangeSize limits of !count -> unsafeArray limits (withOffsets limits count pairs)
{-# INLINE array #-}

-- | 'array' by offsets.
unsafeArray :: Ix i => (i, i) -> [(Int, e)] -> Array i e
unsafeArray limits pairs = create (newSTArray limits arrEleBottom) (writeAll pairs)
{-# INLINE unsafeArray #-}

-- | An array from its bounds and its elements in order.
listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray limits@(low, high) = fromElements low high (safeRangeSize limits)
{-# INLINE listArray #-}

fromElements :: i -> i -> Int -> [e] -> Array i e
fromElements low high !count list =
  create (allocate low high count arrEleBottom) (forOffsets count list . unsafeWriteSTArray)
{-# INLINE fromElements #-}

-- | An array in which each element combines, strictly, an initial value with those associated with its index.
accumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(i, a)] -> Array i e
accumArray f initial limits pairs =
  case safeRangeSize limits of !count -> unsafeAccumArray f initial limits (withOffsets limits count pairs)
{-# INLINE accumArray #-}

-- | 'accumArray' by offsets.
unsafeAccumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(Int, a)] -> Array i e
unsafeAccumArray f initial limits pairs = create (newSTArray limits initial) (combineAll f pairs)
{-# INLINE unsafeAccumArray #-}

-- | A copy with some elements replaced.
(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
a@(Array low high count _) // pairs = unsafeReplace a (withOffsets (low, high) count pairs)
{-# INLINE (//) #-}

-- | '//' by offsets.
unsafeReplace :: Array i e -> [(Int, e)] -> Array i e
unsafeReplace a pairs = create (thawSTArray a) (writeAll pairs)
{-# INLINE unsafeReplace #-}

-- | A copy in which elements are combined, strictly, with the values associated with their indices.
accum :: Ix i => (e -> a -> e) -> Array i e -> [(i, a)] -> Array i e
accum f a@(Array low high count _) pairs = unsafeAccum f a (withOffsets (low, high) count pairs)
{-# INLINE accum #-}

-- | 'accum' by offsets.
unsafeAccum :: (e -> a -> e) -> Array i e -> [(Int, a)] -> Array i e
unsafeAccum f a pairs = create (thawSTArray a) (combineAll f pairs)
{-# INLINE unsafeAccum #-}

-- | The element at an index.
(!) :: Ix i => Array i e -> i -> e
a@(Array low high count _) ! i = unsafeAt a (safeIndex (low, high) count i)
{-# INLINE (!) #-}

-- | The element at an offset.
unsafeAt :: Array i e -> Int -> e
unsafeAt (Array _ _ _ cells) (I# i) = case indexArray# cells i of (# e #) -> e
{-# INLINE unsafeAt #-}

-- | The least and the greatest index.
bounds :: Array i e -> (i, i)
bounds (Array low high _ _) = (low, high)
{-# INLINE bounds #-}

-- | The size.
numElements :: Array i e -> Int
numElements (Array _ _ count _) = count
{-# INLINE numElements #-}

-- | The indices in order.
indices :: Ix i => Array i e -> [i]
indices = range . bounds
{-# INLINE indices #-}

-- | The elements in order.
elems :: Array i e -> [e]
elems (Array _ _ (I# count) cells) = build $ \cons nil ->
  let go (I# i)
        | isTrue# (i >=# count) = nil
        | otherwise = case indexArray# cells i of (# e #) -> cons e (go (I# (i +# 1#)))
   in go 0
{-# INLINE elems #-}

-- | The indices with their elements, in order.
assocs :: Ix i => Array i e -> [(i, e)]
assocs a@(Array low high count cells) =
  map (\i -> case safeIndex (low, high) count i of I# n -> case indexArray# cells n of (# e #) -> (i, e)) (indices a)
{-# INLINE assocs #-}

-- | Applies a function to every element.
amap :: (a -> b) -> Array i a -> Array i b
amap f a@(Array low high count _) = fromElements low high count (map f (elems a))
{-# INLINE amap #-}

-- | An array with new bounds, whose elements a function of the indices picks from another.
ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap limits f a = array limits [(i, a ! f i) | i <- range limits]

instance Functor (Array i) where
  fmap = amap

instance Foldable.Foldable (Array i) where
  foldr f z = foldr f z . elems
  {-# INLINE foldr #-}
  foldl f z a = go (numElements a - 1)
    where
      go i = if i < 0 then z else f (go (i - 1)) (unsafeAt a i)
  foldl' f z = foldl' f z . elems
  {-# INLINE foldl' #-}
  foldr1 f = foldr1 f . someElements "foldr1"
  foldl1 f = foldl1 f . someElements "foldl1"
  toList = elems
  {-# INLINE toList #-}
  length = numElements
  null a = numElements a == 0

someElements :: String -> Array i e -> [e]
someElements function a = if numElements a == 0 then errorWithoutStackTrace (function ++ ": empty Array") else elems a

instance Ix i => Traversable (Array i) where
  traverse f a = fmap (listArray (bounds a)) (traverse f (elems a))

instance (Ix i, Eq e) => Eq (Array i e) where
  a == b = if numElements a == 0 then numElements b == 0 else bounds a == bounds b && elems a == elems b

instance (Ix i, Ord e) => Ord (Array i e) where
  compare a b = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec precedence a = showParen (precedence > appPrec) $
    showString "array " . showsPrec 11 (bounds a) . showChar ' ' . showsPrec 11 (assocs a)

instance (Ix i, Read i, Read e) => Read (Array i e) where
  readPrec = parens (prec 10 (expectP (Ident "array") >> liftA2 array (step readPrec) (step readPrec)))
  readListPrec = readListPrecDefault
