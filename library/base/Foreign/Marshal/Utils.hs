-- | Small conversions and copies for calls of C.
module Foreign.Marshal.Utils
  ( with, new, fromBool, toBool, maybeNew, maybeWith, maybePeek, withMany, copyBytes, moveBytes, fillBytes
  ) where

import Data.Word
import Foreign.Marshal.Alloc
import Foreign.Storable
import GHC.Ptr

-- | Gives an action the address of a copy of a value.
with :: Storable a => a -> (Ptr a -> IO b) -> IO b
with x action = alloca (\pointer -> poke pointer x >> action pointer)

-- | A copy of a value on C's heap.
new :: Storable a => a -> IO (Ptr a)
new x = malloc >>= \pointer -> pointer <$ poke pointer x

-- | 1 or 0.
fromBool :: Num a => Bool -> a
fromBool truth = if truth then 1 else 0

-- | Whether the number is not 0.
toBool :: (Eq a, Num a) => a -> Bool
toBool = (/= 0)

-- | Allocates a value, or gives the null pointer for nothing.
maybeNew :: (a -> IO (Ptr b)) -> Maybe a -> IO (Ptr b)
maybeNew = maybe (pure nullPtr)

-- | Lends a value, or the null pointer for nothing.
maybeWith :: (a -> (Ptr b -> IO c) -> IO c) -> Maybe a -> (Ptr b -> IO c) -> IO c
maybeWith = maybe ($ nullPtr)

-- | Reads a value, or nothing from the null pointer.
maybePeek :: (Ptr a -> IO b) -> Ptr a -> IO (Maybe b)
maybePeek load pointer = if pointer == nullPtr then pure Nothing else Just <$> load pointer

-- | Lends each value of a list.
withMany :: (a -> (b -> r) -> r) -> [a] -> ([b] -> r) -> r
withMany _ [] use = use []
withMany lend (x : xs) use = lend x (\y -> withMany lend xs (use . (y :)))

-- | Target, source, count. The two must not overlap.
foreign import ccall unsafe "memcpy" copyBytes :: Ptr a -> Ptr a -> Int -> IO ()

-- | Target, source, count. The two may overlap.
foreign import ccall unsafe "memmove" moveBytes :: Ptr a -> Ptr a -> Int -> IO ()

-- | Target, byte, count.
foreign import ccall unsafe "memset" fillBytes :: Ptr a -> Word8 -> Int -> IO ()
