-- Boxed, unboxed and mutable vectors, at their edges.
import Control.Exception (ErrorCall, evaluate, try)
import Control.Monad.ST (runST)
import Control.Monad.State (execStateT, get, put)
import Data.Complex (Complex (..))
import Data.Int (Int16)
import Data.Ord (comparing)
import qualified Data.Vector as V
import qualified Data.Vector.Generic as G
import qualified Data.Vector.Mutable as MV
import qualified Data.Vector.Unboxed as U
import qualified Data.Vector.Unboxed.Mutable as MU
import Data.Word (Word8)

total :: (G.Vector v a, Num a) => v a -> a
total = G.foldl' (+) 0

fails :: a -> IO Bool
fails value = either (const True :: ErrorCall -> Bool) (const False) <$> try (evaluate value)

permutations :: MU.IOVector Char -> IO [String]
permutations v = do
  current <- U.toList <$> U.freeze v
  more <- MU.nextPermutation v
  (current :) <$> if more then permutations v else pure []

main :: IO ()
main = do
  let u = U.fromList [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 9] :: U.Vector Int
      b = U.convert u :: V.Vector Int
      pairs = U.zip (U.fromList "abcd") (U.fromList [1, 0, 1, 0 :: Word8])
  print (total u, total b, U.take (-1) u, U.drop 10 u, U.slice 2 3 u, U.uncons (U.drop 11 u), U.unsnoc (U.take 2 u))
  print (U.scanl' (+) 0 (U.filter odd u), U.prescanl (+) 0 u, U.postscanl' max 0 u, U.scanr (-) 0 u, U.scanl1 (*) u)
  print (U.zipWith3 (\x y z -> x + y * z) (U.filter even u) u (U.enumFromStepN 10 (-2) 9), U.uniq (U.map (`div` 4) u))
  print (U.maxIndex u, U.minIndex u, U.maximumBy (comparing snd) pairs, U.minimumBy (comparing snd) pairs)
  print (U.span (< 5) u, U.findIndices (> 4) u, U.update u (U.fromList [(0, 7), (0, 8)]), U.ifoldl' (\z i x -> z + i * x) 0 u)
  print (U.constructN 7 (\v -> 1 + U.sum v) :: U.Vector Int, U.iterateN 4 (* 2) (1.5 :: Float), U.enumFromTo 'x' 'z')
  print (U.fromList [(True, -2 :: Int16, 0.5 :+ (1 :: Double), ())], U.unzip pairs, read "[1,2]" < u)
  print (V.length (V.map (`div` 0) b), V.take 3 (b >>= V.replicate 2), V.sequence (V.fromList [Just 'a', Just 'b']))
  print (U.iscanr' (\i x z -> i * x + z) 0 u, U.iscanl (\i z x -> i * x - z) 0 u, U.prescanr' (+) 0 u, U.postscanr (-) 0 u)
  print (U.ifoldr' (\i x z -> i * x - z) 0 u, U.foldr1' (-) u, U.iterateNM 3 (\x -> [x, x + 1]) (0 :: Int))
  mapM fails [u U.! 12, u U.! (-1), U.head U.empty, U.sum (U.slice 10 3 u), b V.! 11] >>= print
  U.thaw (U.fromList "abc") >>= permutations >>= print
  grown <- U.thaw (U.take 3 u) >>= (`MU.grow` 2)
  MU.move (MU.slice 1 3 grown) (MU.take 3 grown)
  U.freeze grown >>= print
  print $ runST $ do
    cells <- MV.replicate 3 "x"
    count <- execStateT (mapM_ (\i -> get >>= \n -> MV.write cells i (show n) >> put (n + 1)) [2, 0]) (5 :: Int)
    (,) count <$> V.freeze cells
