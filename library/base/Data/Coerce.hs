{-# LANGUAGE NoImplicitPrelude #-}

-- | Free conversions between types with one representation.
module Data.Coerce (coerce, Coercible) where

import GHC.Prim
import GHC.Types
