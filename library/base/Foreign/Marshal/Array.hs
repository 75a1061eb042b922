-- | Arrays in raw memory. A name that ends in 0 is for an array that ends in a marker.
module Foreign.Marshal.Array
  ( mallocArray, mallocArray0, allocaArray, allocaArray0, reallocArray, reallocArray0, callocArray, callocArray0
  , peekArray, peekArray0, pokeArray, pokeArray0, newArray, newArray0
  , withArray, withArray0, withArrayLen, withArrayLen0, copyArray, moveArray, lengthArray0, advancePtr
  ) where

import Control.Monad
import Foreign.Marshal.Alloc
import Foreign.Marshal.Utils
import Foreign.Storable
import GHC.Ptr

bytesFor :: forall a. Storable a => Ptr a -> Int -> Int
bytesFor _ count = count * sizeOf (undefined :: a)

-- | Room on C's heap for that many elements.
mallocArray, mallocArray0, callocArray, callocArray0 :: forall a. Storable a => Int -> IO (Ptr a)
mallocArray = mallocBytes . bytesFor (nullPtr :: Ptr a)
mallocArray0 = mallocArray . (+ 1)
callocArray = callocBytes . bytesFor (nullPtr :: Ptr a)
callocArray0 = callocArray . (+ 1)

-- | Gives an action room for that many elements.
allocaArray, allocaArray0 :: forall a b. Storable a => Int -> (Ptr a -> IO b) -> IO b
allocaArray count = allocaBytesAligned (bytesFor (nullPtr :: Ptr a) count) (alignment (undefined :: a))
allocaArray0 = allocaArray . (+ 1)

-- | Resizes an array on C's heap.
reallocArray, reallocArray0 :: Storable a => Ptr a -> Int -> IO (Ptr a)
reallocArray pointer = reallocBytes pointer . bytesFor pointer
reallocArray0 pointer = reallocArray pointer . (+ 1)

-- | Reads that many elements.
peekArray :: Storable a => Int -> Ptr a -> IO [a]
peekArray count pointer = foldM (\later i -> (: later) <$!> peekElemOff pointer i) [] [count - 1, count - 2 .. 0]

-- | Reads the elements before the marker.
peekArray0 :: (Storable a, Eq a) => a -> Ptr a -> IO [a]
peekArray0 marker pointer = lengthArray0 marker pointer >>= (`peekArray` pointer)

-- | Writes the elements.
pokeArray :: Storable a => Ptr a -> [a] -> IO ()
pokeArray pointer = zipWithM_ (pokeElemOff pointer) [0 ..]

-- | Writes the elements and the marker.
pokeArray0 :: Storable a => a -> Ptr a -> [a] -> IO ()
pokeArray0 marker pointer xs = pokeArray pointer (xs ++ [marker])

-- | A copy of the elements on C's heap.
newArray :: Storable a => [a] -> IO (Ptr a)
newArray xs = mallocArray (length xs) >>= \pointer -> pointer <$ pokeArray pointer xs

-- | A copy of the elements and the marker on C's heap.
newArray0 :: Storable a => a -> [a] -> IO (Ptr a)
newArray0 marker xs = newArray (xs ++ [marker])

-- | Lends a copy of the elements.
withArray :: Storable a => [a] -> (Ptr a -> IO b) -> IO b
withArray xs = withArrayLen xs . const

-- | Lends a copy of the elements and the marker.
withArray0 :: Storable a => a -> [a] -> (Ptr a -> IO b) -> IO b
withArray0 marker xs = withArray (xs ++ [marker])

-- | 'withArray' that also gives the count.
withArrayLen :: Storable a => [a] -> (Int -> Ptr a -> IO b) -> IO b
withArrayLen xs action = allocaArray count (\pointer -> pokeArray pointer xs >> action count pointer)
  where
    count = length xs

-- | 'withArray0' that also gives the count, without the marker.
withArrayLen0 :: Storable a => a -> [a] -> (Int -> Ptr a -> IO b) -> IO b
withArrayLen0 marker xs action = withArray0 marker xs (action (length xs))

-- | Target, source, count. Only for 'moveArray' may the two overlap.
copyArray, moveArray :: Storable a => Ptr a -> Ptr a -> Int -> IO ()
copyArray target source = copyBytes target source . bytesFor target
moveArray target source = moveBytes target source . bytesFor target

-- | The count of elements before the marker.
lengthArray0 :: (Storable a, Eq a) => a -> Ptr a -> IO Int
lengthArray0 marker pointer = go 0
  where
    go i = peekElemOff pointer i >>= \x -> if x == marker then pure i else go (i + 1)

-- | The address that many elements further on.
advancePtr :: Storable a => Ptr a -> Int -> Ptr a
advancePtr pointer count = pointer `plusPtr` bytesFor pointer count
