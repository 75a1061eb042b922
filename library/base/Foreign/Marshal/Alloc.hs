-- | Raw memory, on C's heap or for the length of an action.
module Foreign.Marshal.Alloc
  ( alloca, allocaBytes, allocaBytesAligned, malloc, mallocBytes, calloc, callocBytes, realloc, reallocBytes
  , free, finalizerFree
  ) where

import Foreign.Storable
import GHC.Bytes
import GHC.IO.Exception
import GHC.Ptr

-- | Gives an action room for one value.
alloca :: forall a b. Storable a => (Ptr a -> IO b) -> IO b
alloca = allocaBytesAligned (sizeOf (undefined :: a)) (alignment (undefined :: a))

-- | Gives an action that many bytes, aligned for any basic type.
allocaBytes :: Int -> (Ptr a -> IO b) -> IO b
allocaBytes size = allocaBytesAligned size 16

-- | Gives an action that many bytes, with that alignment.
allocaBytesAligned :: Int -> Int -> (Ptr a -> IO b) -> IO b
allocaBytesAligned size aligned action = do
  bytes <- newPinnedBytes (size + aligned)
  withPinned bytes (\start -> action $! alignPtr start aligned)

-- | Room for one value, until it is freed.
malloc :: forall a. Storable a => IO (Ptr a)
malloc = mallocBytes (sizeOf (undefined :: a))

-- | That many bytes, until they are freed.
mallocBytes :: Int -> IO (Ptr a)
mallocBytes = allocated "malloc" . allocate

-- | 'malloc' with the bytes cleared.
calloc :: forall a. Storable a => IO (Ptr a)
calloc = callocBytes (sizeOf (undefined :: a))

-- | 'mallocBytes' with the bytes cleared.
callocBytes :: Int -> IO (Ptr a)
callocBytes = allocated "calloc" . allocateCleared 1

-- | Resizes an allocation to hold one value.
realloc :: forall a b. Storable b => Ptr a -> IO (Ptr b)
realloc pointer = allocated "realloc" (reallocate pointer (sizeOf (undefined :: b)))

-- | Resizes an allocation, or frees it if the size is 0.
reallocBytes :: Ptr a -> Int -> IO (Ptr a)
reallocBytes pointer 0 = nullPtr <$ free pointer
reallocBytes pointer size = allocated "realloc" (reallocate pointer size)

allocated :: String -> IO (Ptr a) -> IO (Ptr a)
allocated operation request = do
  pointer <- request
  if pointer == nullPtr
    then ioError (IOError Nothing ResourceExhausted operation "out of memory" Nothing Nothing)
    else pure pointer

foreign import ccall unsafe "malloc" allocate :: Int -> IO (Ptr a)
foreign import ccall unsafe "calloc" allocateCleared :: Int -> Int -> IO (Ptr a)
foreign import ccall unsafe "realloc" reallocate :: Ptr a -> Int -> IO (Ptr b)

-- | Frees what 'malloc' and its kin gave.
foreign import ccall unsafe "free" free :: Ptr a -> IO ()

-- | The address of 'free'.
foreign import ccall unsafe "idler_address_of_free" finalizerFree :: FunPtr (Ptr a -> IO ())
