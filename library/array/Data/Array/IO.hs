-- | Mutable arrays in 'IO'.
module Data.Array.IO (IOArray, IOUArray, module Data.Array.MArray, hGetArray, hPutArray) where

import Control.Monad
import Data.Array.Base
import Data.Array.MArray
import Data.Word
import GHC.Bytes
import GHC.IO.Exception
import GHC.IO.Handle.Input
import GHC.IO.Handle.Internals
import GHC.IO.Handle.Output
import System.IO

-- | Reads up to that many bytes into the front of an array, and gives their count.
hGetArray :: Handle -> IOUArray Int Word8 -> Int -> IO Int
hGetArray handle (IOUArray (STUArray _ _ size bytes)) count = do
  checkCount "hGetArray" handle size count
  withReadableHandle "hGetArray" handle $
    receive WaitForAll handle count (\buffer start -> copyBytes buffer start (Bytes bytes))

-- | Writes that many bytes from the front of an array.
hPutArray :: Handle -> IOUArray Int Word8 -> Int -> IO ()
hPutArray handle (IOUArray (STUArray _ _ size bytes)) count =
  checkCount "hPutArray" handle size count >> hPutBytes handle (Bytes bytes) 0 count

checkCount :: String -> Handle -> Int -> Int -> IO ()
checkCount operation handle size count = when (count < 0 || count > size) $
  handleFailure operation handle InvalidArgument ("illegal buffer size " ++ showsPrec 9 count "")
