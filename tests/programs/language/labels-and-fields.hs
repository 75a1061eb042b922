{-# LANGUAGE DataKinds, DuplicateRecordFields, FlexibleContexts, FlexibleInstances, MultiParamTypeClasses #-}
{-# LANGUAGE OverloadedLabels, ScopedTypeVariables, TypeApplications, TypeFamilies #-}
import Data.Proxy
import GHC.OverloadedLabels
import GHC.Records
import GHC.TypeLits

data Person = Person {name :: String, age :: Int} deriving Show
data Pet a = Pet {name :: String, tag :: a} deriving Show

instance HasField x r a => IsLabel x (r -> a) where
  fromLabel = getField @x

instance HasField "adult" Person Bool where
  getField person = age person >= 18

newtype Column = Column String deriving Show

instance KnownSymbol x => IsLabel x Column where
  fromLabel = Column (symbolVal (Proxy @x))

greet :: HasField "name" r String => r -> String
greet r = "hello " ++ getField @"name" r

main :: IO ()
main = do
  let ada = Person {name = "Ada", age = 36}
      rex = Pet {name = "Rex", tag = 'r'}
  mapM_ putStrLn [greet ada, greet rex, #name ada, name (rex :: Pet Char)]
  print (#tag rex :: Char, getField @"adult" ada, [#first, #second :: Column])
  print ((ada :: Person) {name = "Eve"}, rex {tag = True})
