{-# LANGUAGE TypeFamilies #-}
-- Unboxed tuples and wrappers, a user's own instance of Unbox, storable and primitive vectors, and primitive's arrays.
import Control.Monad.ST
import Control.Monad.Trans.State
import Data.Complex
import Data.Foldable (toList)
import Data.Monoid
import Data.Primitive
import qualified Data.Vector as V
import qualified Data.Vector.Generic as G
import qualified Data.Vector.Generic.Mutable as GM
import qualified Data.Vector.Primitive as P
import qualified Data.Vector.Storable as S
import qualified Data.Vector.Storable.Mutable as SM
import qualified Data.Vector.Unboxed as U
import qualified Data.Vector.Unboxed.Mutable as UM
import Data.Word
import Foreign (peekArray, pokeElemOff)

data Point = Point !Int !Double deriving (Show)

newtype instance U.MVector s Point = MV_Point (U.MVector s (Int, Double))
newtype instance U.Vector Point = V_Point (U.Vector (Int, Double))

instance GM.MVector U.MVector Point where
  basicLength (MV_Point v) = GM.basicLength v
  basicUnsafeSlice i n (MV_Point v) = MV_Point (GM.basicUnsafeSlice i n v)
  basicOverlaps (MV_Point a) (MV_Point b) = GM.basicOverlaps a b
  basicUnsafeNew n = MV_Point <$> GM.basicUnsafeNew n
  basicInitialize (MV_Point v) = GM.basicInitialize v
  basicUnsafeRead (MV_Point v) i = uncurry Point <$> GM.basicUnsafeRead v i
  basicUnsafeWrite (MV_Point v) i (Point x y) = GM.basicUnsafeWrite v i (x, y)

instance G.Vector U.Vector Point where
  basicUnsafeFreeze (MV_Point v) = V_Point <$> G.basicUnsafeFreeze v
  basicUnsafeThaw (V_Point v) = MV_Point <$> G.basicUnsafeThaw v
  basicLength (V_Point v) = G.basicLength v
  basicUnsafeSlice i n (V_Point v) = V_Point (G.basicUnsafeSlice i n v)
  basicUnsafeIndexM (V_Point v) i = uncurry Point <$> G.basicUnsafeIndexM v i

instance U.Unbox Point

exercise :: (G.Vector v Int, Show (v Int)) => v Int -> IO ()
exercise v = do
  print (G.partition even v, G.unstablePartition (> 3) v, G.scanl1 (+) v, G.prescanl (+) 0 v, G.findIndexR odd v)
  print (G.modify (\m -> GM.move (GM.drop 2 m) (GM.take 5 m)) v, G.modify GM.reverse v, G.cmp v (G.init v))
  print (G.constructrN 4 (\rest -> G.sum rest + 1) `asTypeOf` v, G.izipWith4 (\i a b c d -> i + a * b - c * d) v v v (G.tail v))

main :: IO ()
main = do
  let numbers = [3, 1, 4, 1, 5, 9, 2] :: [Int]
      points = U.generate 4 (\i -> Point i (fromIntegral i / 2))
      wide = U.zip5 (U.fromList numbers) (U.fromList "abc") (U.replicate 9 True) (U.replicate 4 ()) (U.enumFromN 0.5 5)
  exercise (V.fromList numbers) >> exercise (U.fromList numbers) >> exercise (S.fromList numbers) >> exercise (P.fromList numbers)
  print (U.reverse points U.++ U.take 1 points, U.modify (\m -> UM.move (UM.tail m) (UM.init m)) points)
  print (U.reverse wide, U.unzip5 (wide :: U.Vector (Int, Char, Bool, (), Float)))
  print (U.foldl' (<>) mempty (U.map Sum (U.fromList numbers)), U.map (* (0 :+ 1)) (U.fromList [1 :+ 2, 3 :+ (4 :: Double)]))
  halves@(left, _) <- UM.unzip <$> UM.new 2
  UM.write (uncurry UM.zip halves) 1 (7 :: Word8, 'x')
  U.freeze left >>= print
  print (V.take 2 (V.scanl (+) 0 (V.fromList [1 :: Int, undefined])), runState (V.mapM (\x -> state (\s -> (s, s + x))) (V.fromList numbers)) 0)

  stored <- SM.replicate 3 (0x0201 :: Word16)
  SM.unsafeWith (SM.tail stored) (\start -> pokeElemOff start 1 0x0403)
  frozen <- S.freeze stored
  print (S.unsafeCast frozen :: S.Vector Word8, SM.overlaps stored (SM.drop 2 stored), SM.overlaps (SM.take 2 stored) (SM.drop 2 stored))
  S.unsafeWith frozen (peekArray 3) >>= print

  let squares = generatePrimArray 5 (^ 2) :: PrimArray Int
      letters = runSmallArray (newSmallArray 3 'a' >>= \array -> array <$ writeSmallArray array 1 'b')
      bytes = byteArrayFromList [1, 258 :: Word16]
  print (squares <> filterPrimArray odd squares, foldrPrimArray' (:) [] (clonePrimArray squares 1 3))
  print (letters, toList (fmap succ letters <> letters), cloneArray (arrayFromList numbers) 2 3)
  print (bytes, indexByteArray bytes 2 :: Word8, compare bytes (byteArrayFromList [9 :: Word8]))
  print (runST (newMutVar 1 >>= \cell -> atomicModifyMutVar' cell (\n -> (n + 1, ())) >> readMutVar cell) :: Int)
