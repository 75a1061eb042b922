-- | The methods that the instances of all kinds of vector share.
module Data.Vector.Generic.Instances
  ( eq, cmp, showsPrec, readPrec, liftShowsPrec, liftReadsPrec, gfoldl, gunfold, dataCast, mkType, mkVecType
  , mkVecConstr
  ) where

import Data.Data (Constr, Data, DataType, Fixity (..), Typeable, gcast1, indexConstr, mkConstr, mkDataType, mkNoRepType)
import Data.Vector.Generic.Base
import Data.Vector.Generic.Build
import Data.Vector.Generic.Zip
import Prelude hiding (showsPrec)
import Text.Read (ReadPrec)
import qualified Text.Read as Read

-- An argument of higher rank has to be named.
{- HLINT ignore "Eta reduce" -}

-- | Whether the elements are equal.
eq :: (Vector v a, Eq a) => v a -> v a -> Bool
eq = eqBy (==)

-- | The lexicographic order.
cmp :: (Vector v a, Ord a) => v a -> v a -> Ordering
cmp = cmpBy compare

-- | Shows a vector as a list.
showsPrec :: (Vector v a, Show a) => Int -> v a -> ShowS
showsPrec _ = shows . toList

-- | Reads a vector as a list.
readPrec :: (Vector v a, Read a) => ReadPrec (v a)
readPrec = fromList <$> Read.readPrec

-- | 'showsPrec', given the ways to show an element and a list.
liftShowsPrec :: Vector v a => (Int -> a -> ShowS) -> ([a] -> ShowS) -> Int -> v a -> ShowS
liftShowsPrec _ many _ = many . toList

-- | 'readPrec', given the ways to read an element and a list.
liftReadsPrec :: Vector v a => (Int -> ReadS a) -> ReadS [a] -> Int -> ReadS (v a)
liftReadsPrec _ many _ text = [(fromList xs, rest) | (xs, rest) <- many text]

-- | Treats a vector as 'fromList' applied to a list.
gfoldl
  :: (Vector v a, Data a) => (forall d b. Data d => c (d -> b) -> d -> c b) -> (forall g. g -> c g) -> v a -> c (v a)
gfoldl next start v = start fromList `next` toList v

-- | The counterpart of 'gfoldl'.
gunfold
  :: (Vector v a, Data a) => (forall b r. Data b => c (b -> r) -> c r) -> (forall r. r -> c r) -> Constr -> c (v a)
gunfold next start _ = next (start fromList)

-- | @dataCast1@ for vectors.
dataCast :: (Data a, Typeable v, Typeable t) => (forall d. Data d => c (t d)) -> Maybe (c (v a))
dataCast value = gcast1 value

-- | Describes a type whose values are hidden, or one with the one constructor of 'gfoldl'.
mkType, mkVecType :: String -> DataType
mkType = mkNoRepType
mkVecType name = let vector = mkDataType name [mkConstr vector "fromList" [] Prefix] in vector

-- | The constructor of 'mkVecType'.
mkVecConstr :: String -> Constr
mkVecConstr name = indexConstr (mkVecType name) 1
