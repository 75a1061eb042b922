{-# LANGUAGE NoImplicitPrelude #-}

-- | Strings, and the class of string literals.
module Data.String (String, IsString (..), lines, words, unlines, unwords) where

import Data.OldList
import GHC.Base
