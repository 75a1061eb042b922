-- | What a program gets when it imports "Data.Array.Base": also the steps from which GHC builds its arrays.
module Data.Array.Base.Public
  ( module Data.Array.Base, eqUArray, cmpUArray, cmpIntUArray, showsIArray, listArrayST, listUArrayST
  , unsafeReplaceST, unsafeAccumST, unsafeAccumArrayST, unsafeArrayUArray, unsafeReplaceUArray, unsafeAccumUArray
  , unsafeAccumArrayUArray, freezeIOArray, thawIOArray, unsafeFreezeIOArray, unsafeThawIOArray
  ) where

import Control.Monad (forM_)
import Control.Monad.ST (ST, stToIO)
import Data.Array.Base
import GHC.Arr (Array, Ix, STArray, freezeSTArray, thawSTArray, unsafeFreezeSTArray, unsafeThawSTArray)

eqUArray :: (IArray UArray e, Ix i, Eq e) => UArray i e -> UArray i e -> Bool
eqUArray = (==)

cmpUArray :: (IArray UArray e, Ix i, Ord e) => UArray i e -> UArray i e -> Ordering
cmpUArray = compare

cmpIntUArray :: (IArray UArray e, Ord e) => UArray Int e -> UArray Int e -> Ordering
cmpIntUArray = compare

showsIArray :: (IArray a e, Ix i, Show i, Show e) => Int -> a i e -> ShowS
showsIArray precedence a =
  showParen (precedence > 9) (showString "array " . shows (bounds a) . showChar ' ' . shows (assocs a))

listArrayST :: Ix i => (i, i) -> [e] -> ST s (STArray s i e)
listArrayST = newListArray

listUArrayST :: (MArray (STUArray s) e (ST s), Ix i) => (i, i) -> [e] -> ST s (STUArray s i e)
listUArrayST = newListArray

accumulating :: (MArray a e m, Ix i) => (e -> x -> e) -> [(Int, x)] -> a i e -> m (a i e)
accumulating combine changes a = a <$ forM_ changes (\(i, x) -> unsafeRead a i >>= \old -> unsafeWrite a i $! combine old x)

replacing :: (MArray a e m, Ix i) => [(Int, e)] -> a i e -> m (a i e)
replacing changes a = a <$ forM_ changes (uncurry (unsafeWrite a))

unsafeReplaceST :: (IArray a e, Ix i) => a i e -> [(Int, e)] -> ST s (STArray s i e)
unsafeReplaceST a changes = thaw a >>= replacing changes

unsafeAccumST :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(Int, x)] -> ST s (STArray s i e)
unsafeAccumST combine a changes = thaw a >>= accumulating combine changes

unsafeAccumArrayST :: Ix i => (e -> x -> e) -> e -> (i, i) -> [(Int, x)] -> ST s (STArray s i e)
unsafeAccumArrayST combine start limits changes = newArray limits start >>= accumulating combine changes

unsafeArrayUArray :: (MArray (STUArray s) e (ST s), Ix i) => (i, i) -> [(Int, e)] -> e -> ST s (UArray i e)
unsafeArrayUArray limits changes start = newArray limits start >>= replacing changes >>= unsafeFreezeSTUArray

unsafeReplaceUArray :: (MArray (STUArray s) e (ST s), Ix i) => UArray i e -> [(Int, e)] -> ST s (UArray i e)
unsafeReplaceUArray a changes = thawSTUArray a >>= replacing changes >>= unsafeFreezeSTUArray

unsafeAccumUArray ::
  (MArray (STUArray s) e (ST s), Ix i) => (e -> x -> e) -> UArray i e -> [(Int, x)] -> ST s (UArray i e)
unsafeAccumUArray combine a changes = thawSTUArray a >>= accumulating combine changes >>= unsafeFreezeSTUArray

unsafeAccumArrayUArray ::
  (MArray (STUArray s) e (ST s), Ix i) => (e -> x -> e) -> e -> (i, i) -> [(Int, x)] -> ST s (UArray i e)
unsafeAccumArrayUArray combine start limits changes =
  newArray limits start >>= accumulating combine changes >>= unsafeFreezeSTUArray

freezeIOArray, unsafeFreezeIOArray :: IOArray i e -> IO (Array i e)
freezeIOArray (IOArray a) = stToIO (freezeSTArray a)
unsafeFreezeIOArray (IOArray a) = stToIO (unsafeFreezeSTArray a)

thawIOArray, unsafeThawIOArray :: Array i e -> IO (IOArray i e)
thawIOArray = fmap IOArray . stToIO . thawSTArray
unsafeThawIOArray = fmap IOArray . stToIO . unsafeThawSTArray
