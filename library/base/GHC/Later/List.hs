{-# LANGUAGE NoImplicitPrelude #-}

-- | What later versions of base add to "Data.List". See Note [Later names] in the compiler.
module GHC.Later.List (unsnoc, (!?)) where

import Data.Maybe
import GHC.Base
import GHC.List (drop)

infixl 9 !?

-- | The last element and those before it.
unsnoc :: [a] -> Maybe ([a], a)
unsnoc = foldr (\x -> Just . maybe ([], x) (before x)) Nothing
  where
    before x ~(front, final) = (x : front, final)

-- | The element at a position, if there is one.
(!?) :: [a] -> Int -> Maybe a
items !? i = if i < 0 then Nothing else listToMaybe (drop i items)
