{-# LANGUAGE NoImplicitPrelude #-}

-- | Unbounded whole numbers that are never negative.
module Numeric.Natural (Natural) where

import GHC.Natural
