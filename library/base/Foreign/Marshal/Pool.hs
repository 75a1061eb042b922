-- | Allocations on C's heap that are freed together.
module Foreign.Marshal.Pool
  ( Pool, newPool, freePool, withPool, pooledMalloc, pooledMallocBytes, pooledRealloc, pooledReallocBytes
  , pooledMallocArray, pooledMallocArray0, pooledReallocArray, pooledReallocArray0
  , pooledNew, pooledNewArray, pooledNewArray0
  ) where

import Data.List (delete)
import Foreign.Marshal.Alloc
import Foreign.Marshal.Array
import Foreign.Marshal.Utils
import Foreign.Storable
import GHC.IO
import GHC.IORef
import GHC.Ptr

-- | The addresses to free.
newtype Pool = Pool (IORef [Ptr ()])

-- | An empty pool.
newPool :: IO Pool
newPool = Pool <$> newIORef []

-- | Frees all that a pool holds.
freePool :: Pool -> IO ()
freePool (Pool held) = atomicSwapIORef held [] >>= mapM_ free

-- | Gives an action a pool, and frees it whatever happens.
withPool :: (Pool -> IO b) -> IO b
withPool = bracket newPool freePool

keep :: Pool -> IO (Ptr a) -> IO (Ptr a)
keep (Pool held) allocate = allocate >>= \pointer -> pointer <$ modifyIORef' held (castPtr pointer :)

move :: Pool -> Ptr a -> (Ptr a -> IO (Ptr a)) -> IO (Ptr a)
move pool@(Pool held) old resize = keep pool (resize old <* modifyIORef' held (delete (castPtr old)))

-- | 'malloc' in a pool.
pooledMalloc :: Storable a => Pool -> IO (Ptr a)
pooledMalloc pool = keep pool malloc

-- | 'mallocBytes' in a pool.
pooledMallocBytes :: Pool -> Int -> IO (Ptr a)
pooledMallocBytes pool = keep pool . mallocBytes

-- | 'realloc' in a pool.
pooledRealloc :: Storable a => Pool -> Ptr a -> IO (Ptr a)
pooledRealloc pool old = move pool old realloc

-- | 'reallocBytes' in a pool.
pooledReallocBytes :: Pool -> Ptr a -> Int -> IO (Ptr a)
pooledReallocBytes pool old size = move pool old (`reallocBytes` size)

-- | 'mallocArray' and 'mallocArray0' in a pool.
pooledMallocArray, pooledMallocArray0 :: Storable a => Pool -> Int -> IO (Ptr a)
pooledMallocArray pool = keep pool . mallocArray
pooledMallocArray0 pool = keep pool . mallocArray0

-- | 'reallocArray' and 'reallocArray0' in a pool.
pooledReallocArray, pooledReallocArray0 :: Storable a => Pool -> Ptr a -> Int -> IO (Ptr a)
pooledReallocArray pool old count = move pool old (`reallocArray` count)
pooledReallocArray0 pool old count = move pool old (`reallocArray0` count)

-- | 'new' in a pool.
pooledNew :: Storable a => Pool -> a -> IO (Ptr a)
pooledNew pool = keep pool . new

-- | 'newArray' in a pool.
pooledNewArray :: Storable a => Pool -> [a] -> IO (Ptr a)
pooledNewArray pool = keep pool . newArray

-- | 'newArray0' in a pool.
pooledNewArray0 :: Storable a => Pool -> a -> [a] -> IO (Ptr a)
pooledNewArray0 pool marker = keep pool . newArray0 marker
