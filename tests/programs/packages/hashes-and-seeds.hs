{-# LANGUAGE DeriveAnyClass, OverloadedStrings #-}
-- Hashes decide the order of a hash table, and seeds the numbers drawn, so both must be those of the real packages.
import qualified Data.ByteString as B
import qualified Data.ByteString.Lazy as BL
import Data.Hashable
import Data.Int
import qualified Data.IntMap as IntMap
import qualified Data.IntSet as IntSet
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Map as Map
import Data.Ratio
import qualified Data.Set as Set
import qualified Data.Text as T
import qualified Data.Text.Lazy as TL
import Data.Word
import Foreign.C.Types
import GHC.Fingerprint
import GHC.Generics (Generic)
import Numeric.Natural
import System.Random.SplitMix
import System.Random.Stateful

data Shape = Dot | Line Int | Box Int Char | Ring Bool | Star deriving (Generic, Hashable)
data Pair = Pair Bool Word8 deriving (Show, Generic, Hashable, Uniform, Finite)
data Move = Pass | Play Pair | Draw Ordering deriving (Show, Generic, Uniform)

both :: Hashable a => a -> IO ()
both a = print (hash a, hashWithSalt 7 a)

main :: IO ()
main = do
  both (-5 :: Int) >> both 'x' >> both True >> both () >> both (1.5 :: Double) >> both (-0.0 :: Double) >> both (2.5 :: Float)
  mapM_ both [3, -3, 2 ^ 63, 2 ^ 70, -(2 ^ 130) :: Integer]
  both (3 :: Word) >> both (3 :: Word32) >> both (3 :: Word64) >> both (-3 :: Int8) >> both (3 :: Int64)
  mapM_ both [9, 2 ^ 63, 2 ^ 70 :: Natural] >> both (3 % 4 :: Rational) >> both ("list" :: String) >> both ('a' :| "b")
  both ("bytes" :: B.ByteString) >> both ("bytes" :: BL.ByteString)
  both ("té\x1F600" :: T.Text) >> both ("té\x1F600" :: TL.Text)
  mapM_ both [Nothing, Just 'a'] >> mapM_ both [Left 'a', Right True]
  both ('a', True) >> both ('a', 'b', 'c') >> both ('a', 'b', 'c', 'd', 'e')
  both (Map.fromList [('a', 'b'), ('c', 'd')]) >> both (Set.fromList ['a', 'b'])
  both (IntMap.singleton 3 'a') >> both (IntSet.fromList [1, 70])
  mapM_ both [Dot, Line 1, Box 2 'c', Ring True, Star] >> both (Pair True 2) >> both (hashed 'q')
  print [fingerprintString "", fingerprintString (replicate 30 'é'), fingerprintFingerprints [Fingerprint 1 2]]

  let g = mkSMGen 42
  print (fst (nextDouble g), fst (nextFloat g), nextTwoWord32 g, read (show g) :: SMGen)
  print [fst (nextInteger low high g) | (low, high) <- [(1, 6), (9, -9), (0, 2 ^ 64), (0, 10 ^ 50), (4, 4)]]
  print (fst (bitmaskWithRejection32 1000 g), fst (bitmaskWithRejection64 5 g), fst (bitmaskWithRejection64' 4 g))
  let draws :: Uniform a => [a]
      draws = runStateGen_ (mkStdGen 1) (uniformListM 5)
  print (draws :: [Pair]) >> print (draws :: [Move]) >> print (draws :: [CInt])
  print (fst (genByteString 11 (mkStdGen 2)), fst (randomR ((1, 'a', 0, False), (9, 'z', 1, True)) (mkStdGen 3)) :: (Int, Char, Double, Bool))
