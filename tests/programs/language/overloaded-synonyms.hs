{-# LANGUAGE OverloadedStrings, PatternSynonyms #-}
import Data.String

newtype Name = Name String deriving (Eq, Show)

instance IsString Name where
  fromString = Name

pattern Root :: Name
pattern Root = "root"

pattern Owned :: a -> (Name, a)
pattern Owned x = ("root", x)

main :: IO ()
main = print (Root, Owned 'a', [x | Owned x <- [(Root, 'b'), ("other", 'c')]])
