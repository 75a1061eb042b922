{-# LANGUAGE NoImplicitPrelude #-}

-- | Values as text.
module Text.Show (Show (..), ShowS, shows, showChar, showString, showParen, showListWith) where

import GHC.Show

-- | Shows a list in brackets, given how to show an element.
showListWith :: (a -> ShowS) -> [a] -> ShowS
showListWith = showList__
