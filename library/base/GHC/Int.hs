{-# LANGUAGE NoImplicitPrelude #-}

-- | Signed whole numbers of fixed widths, with their constructors.
module GHC.Int (Int (..), Int8 (..), Int16 (..), Int32 (..), Int64 (..)) where

import GHC.Sized
import GHC.Types
