{-# LANGUAGE NoImplicitPrelude #-}

-- | Signed whole numbers of fixed widths.
module Data.Int (Int, Int8, Int16, Int32, Int64) where

import GHC.Int
