-- | 'Data' for abstract types, which pose as one constructor that is applied to a list.
module Data.Data.Listed (Data (..), foldListed, unfoldListed, listedType, listedConstr) where

import Data.Data

-- | 'gfoldl', given the conversions from and to a list.
foldListed
  :: Data e => ([e] -> a) -> (a -> [e]) -> (forall d b. Data d => c (d -> b) -> d -> c b) -> (forall g. g -> c g) -> a -> c a
foldListed fromList toList next start value = start fromList `next` toList value

-- | 'gunfold', given the conversion from a list.
unfoldListed
  :: Data e => ([e] -> a) -> (forall b r. Data b => c (b -> r) -> c r) -> (forall r. r -> c r) -> Constr -> c a
unfoldListed fromList next start _ = next (start fromList)

-- | 'dataTypeOf', given the names of the type and of the constructor.
listedType :: String -> String -> a -> DataType
listedType name constructor _ = let described = mkDataType name [mkConstr described constructor [] Prefix] in described

-- | 'toConstr'.
listedConstr :: Data a => a -> Constr
listedConstr value = indexConstr (dataTypeOf value) 1
