-- Freezing and thawing copy or share as they say, within and between kinds of array.
import Control.Exception
import Control.Monad.ST
import Data.Array.IO
import Data.Array.ST
import Data.Array.Unboxed
import Data.Array.Unsafe
import Data.Word

attempt :: Show a => a -> IO ()
attempt x = (evaluate x >>= print) `catch` \(ErrorCall message) -> putStrLn message

bitsOf :: Double -> ST s Word64
bitsOf x = newArray (0 :: Int, 0) x >>= castSTUArray >>= (`readArray` 0)

main :: IO ()
main = do
  flags <- newArray (-1, 70) False :: IO (IOUArray Int Bool)
  mapM_ (\i -> writeArray flags i True) [-1, 62, 63, 70]
  copied <- freeze flags :: IO (UArray Int Bool)
  boxed <- freeze flags :: IO (Array Int Bool)
  writeArray flags 63 False
  shared <- unsafeFreeze flags :: IO (UArray Int Bool)
  print [[i | (i, True) <- pairs] | pairs <- [assocs copied, assocs boxed, assocs shared]]
  let letters = listArray ((0, 'a'), (1, 'b')) "wxyz" :: Array (Int, Char) Char
  thawed <- thaw letters :: IO (IOArray (Int, Char) Char)
  unboxed <- thaw letters :: IO (IOUArray (Int, Char) Char)
  writeArray thawed (1, 'a') '!'
  mapM_ (>>= putStrLn) [pure (elems letters), getElems thawed, mapArray succ unboxed >>= getElems]
  print (accumArray (+) 0 (0, 2) [(0, 200), (2, 1), (0, 100)] :: UArray Int Word8)
  print (read (show letters) == letters, compare copied shared, runST (bitsOf 1))
  attempt (copied ! 71)
  attempt (boxed ! minBound)
  attempt (letters ! (0, 'c'))
  attempt ((listArray (0, 1) "a" :: Array Int Char) ! 1)
  attempt ((listArray (1, 0) [] :: UArray Int Int) ! 0)
