{-# LANGUAGE DeriveAnyClass, DeriveGeneric #-}
-- An empty or derived instance of NFData reaches every field.
import Control.DeepSeq
import Control.Exception (ErrorCall (..), evaluate, handle)
import GHC.Generics (Generic)

data Tree a = Leaf | Fork (Tree a) a (Tree a)
  deriving (Generic, NFData)

data Record = Record {name :: String, scores :: Maybe (Tree Int)}
  deriving (Generic)

instance NFData Record

main :: IO ()
main = mapM_ (\record -> handle (\(ErrorCall message) -> putStrLn message) (evaluate (rnf record) >>= print))
  [ Record "whole" (Just (Fork Leaf 1 Leaf))
  , Record ('a' : error "in the name") Nothing
  , Record "deep" (Just (Fork Leaf 1 (Fork Leaf (error "in the tree") Leaf)))
  ]
