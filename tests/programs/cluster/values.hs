-- flags: --nodes 3 --topology ring
-- Every kind of value crosses, with its sharing.
import Control.Concurrent.Async
import Control.DeepSeq
import Control.Distributed
import Control.Exception
import Control.Monad
import Data.Array.IO
import Data.Array.Unboxed
import Data.Array.Unsafe
import qualified Data.ByteString.Char8 as B
import qualified Data.Map as Map
import qualified Data.Text as T
import qualified Data.Vector as V
import qualified Data.Vector.Unboxed as U

data Many = A | B | C | D | E | F | G | H Int | I deriving (Show)

data Tree = Leaf | Fork Tree Tree

depth Leaf = 0 :: Int
depth (Fork _ right) = 1 + depth right

main = do
  [_, one, two] <- nodes
  let on node action = spawnOn node action >>= wait
      shown value = evaluate (force value) >> on one (pure value) >>= \back -> on two (evaluate (force (show back))) >>= putStrLn
  n <- length <$> nodes
  shown (n * 2, 3 ^ (20 * n) :: Integer, fromIntegral n / 4 :: Double, take n "literal")
  shown (T.replicate n (T.pack "é"), B.replicate n 'b', U.generate n (\i -> (i, even i)), V.generate n show)
  shown (Map.fromList (zip [1 .. n] "xyz"))
  on one (pure (drop n [A, B, C, D, E, F, G, H n, I])) >>= print
  -- Unshared, this would be 2^90 objects.
  let shared = iterate (\tree -> Fork tree tree) Leaf !! (30 * n)
  evaluate (depth shared) >> on two (evaluate (depth shared)) >>= print
  -- Only a neighbourhood goes at first, and the rest as it is needed.
  long <- evaluate (force [1 .. 10000 * n])
  on one (evaluate (sum long)) >>= print
  -- The same array goes again after it has changed.
  cells <- newArray (0, 999) 1 :: IO (IOUArray Int Int)
  replicateM_ 3 $ do
    frozen <- unsafeFreeze cells :: IO (UArray Int Int)
    replicateM 2 (on one (evaluate (sum (elems frozen)))) >>= print
    thawed <- unsafeThaw frozen :: IO (IOUArray Int Int)
    readArray thawed 0 >>= writeArray thawed 0 . (+ 1)
