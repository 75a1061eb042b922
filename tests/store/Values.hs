{-# LANGUAGE GADTs, OverloadedStrings, TypeFamilies #-}
-- A value of every form that format 1 has. `write FILE` puts them, and `read FILE` says which are not there.
-- format-1.store was made from this list, so a value may be added only together with a new file.
import Control.DeepSeq
import Control.Gear.Store
import Control.Monad
import Data.Array.Unboxed
import qualified Data.ByteString as B
import qualified Data.ByteString.Lazy as BL
import Data.ByteString.Short (ShortByteString)
import Data.Complex
import Data.Fixed
import Data.Functor.Identity
import Data.IORef
import Data.Int
import qualified Data.IntMap as IntMap
import qualified Data.IntSet as IntSet
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.Map as Map
import Data.Monoid (Sum (..))
import qualified Data.Primitive as Primitive
import Data.Ratio
import qualified Data.Sequence as Seq
import qualified Data.Set as Set
import qualified Data.Text as T
import qualified Data.Text.Lazy as TL
import Data.Time
import Data.Tree
import Data.Typeable
import qualified Data.Vector as V
import qualified Data.Vector.Primitive as P
import qualified Data.Vector.Storable as S
import qualified Data.Vector.Unboxed as U
import Data.Word
import GHC.Exts (fromList)
import Numeric.Natural
import System.Environment
import System.Random (mkStdGen)

data Person = Person {name :: T.Text, age :: !Int, boss :: Maybe Person} deriving Show
data Day' = D1 | D2 | D3 | D4 | D5 | D6 | D7 | D8 | D9 Double deriving Show
newtype Metres = Metres Double deriving Show
data Nested a = Flat a | Nest (Nested (a, a)) deriving Show
data Rose f a = Rose a (f (Rose f a))
deriving instance Show a => Show (Rose [] a)
data Term a where
  Number :: Int -> Term Int
  IsZero :: Term Int -> Term Bool
  (:?) :: Term Bool -> Term a -> Term a
deriving instance Show (Term a)
type family Count a where Count () = Word8
data Job = Finished (Count ()) | Running (IORef Int) (Int -> IO ())
instance Show Job where show (Finished n) = show n

-- The store evaluates what it encodes, so these need go no deeper.
instance NFData Person where rnf = rwhnf
instance NFData Day' where rnf = rwhnf
instance NFData Metres where rnf = rwhnf
instance NFData (Nested a) where rnf = rwhnf
instance NFData (Rose f a) where rnf = rwhnf
instance NFData (Term a) where rnf = rwhnf
instance NFData Job where rnf = rwhnf

data Item = forall a. (Typeable a, NFData a, Show a) => String := a

items =
  [ "ints" := (minBound :: Int, -1 :: Int8, 300 :: Int16, minBound :: Int32, maxBound :: Int64)
  , "words" := (maxBound :: Word, 255 :: Word8, 0 :: Word16, maxBound :: Word32, 128 :: Word64)
  , "integers" := ([0, -255, 256, 2 ^ 64, 1 - 10 ^ 45 :: Integer], 7 :: Natural, Just (-3 % 4 :: Rational))
  , "floats" := ([0.1, -0, 1e7, 5e-324, 1 / 0, 0 / 0 :: Double], Just (-1.5 :: Float), 1 :+ (-2) :: Complex Double)
  , "" := ()
  , "é \0 \"key\"" := ("λ\n\1\&2\xd800\\" :: String, '\'')
  , "texts" := ("naïve" :: T.Text, TL.fromChunks ["a", "b"])
  , "bytes" := ("\255\&0" :: B.ByteString, BL.fromChunks ["c", "d"], "e" :: ShortByteString)
  , "map" := Map.fromList [(1 :: Int, Set.fromList ("ba" :: String)), (-1, Set.empty)]
  , "containers" := (IntMap.fromList [(-5, LT), (5, GT)], IntSet.fromList [3, -3], Just (Seq.fromList [True, False]))
  , "vectors" := (V.fromList [Left 'a', Right ()], P.fromList [1, 2 :: Word16], S.fromList [0.5 :: Float])
  , "unboxed" := (U.drop 1 (U.fromList [(1 :: Int, True, 'x'), (2, False, 'y')]), U.fromList [((), 1.5 :+ (2 :: Double))])
  , "arrays" := (listArray ((0, 'a'), (0, 'b')) [Nothing, Just 1] :: Array (Int, Char) (Maybe Int))
  , "unboxed arrays" := Unboxed (listArray (1, 3) [True, False, True]) (listArray (5, 6) [-1, 1])
  , "primitive" := (fromList [1] :: Primitive.Array Int, fromList [2] :: Primitive.SmallArray Int)
  , "packed" := (fromList [3] :: Primitive.PrimArray Int, fromList [65, 66] :: Primitive.ByteArray)
  , "base" := ('a' :| [], Sum (1 :: Int), Identity (2.5 :: Centi), Node 'r' [Node 's' []])
  , "time" := (UTCTime (fromGregorian 2000 1 1) 1.5, 60 :: NominalDiffTime, mkStdGen 1)
  , "record" := Person "Ada" 36 (Just (Person "Bo" (-1) Nothing))
  , "many" := [D1, D7, D8, D9 (-1)]
  , "newtype" := Just (Metres 2)
  , "nested" := Nest (Nest (Flat ((1, 2), (3, 4 :: Int))))
  , "higher" := Rose 'a' [Rose 'b' []]
  , "gadt" := (IsZero (Number 0) :? Number 1)
  , "partly storable" := Finished 9
  ]

data Unboxed = Unboxed (UArray Int Bool) (UArray Int Int32) deriving Show
instance NFData Unboxed where rnf = rwhnf

main = do
  [command, path] <- getArgs
  store <- openStore path
  when (command == "write") $ put store "map" 'x' >> forM_ items (\(key := value) -> put store key value)
  now <- snapshot store
  forM_ items $ \(key := value) -> unless (show (get now key `asTypeOf` Just value) == show (Just value)) (print key)
  Just first <- snapshotAt store 1
  print (version now, length (keys now), keys first, get first "map" :: Maybe Char)
