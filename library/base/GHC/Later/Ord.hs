{-# LANGUAGE NoImplicitPrelude #-}

-- | What later versions of base add to "Data.Ord". See Note [Later names] in the compiler.
module GHC.Later.Ord (clamp) where

import GHC.Base

-- | The nearest value within the bounds.
clamp :: Ord a => (a, a) -> a -> a
clamp (low, high) = min high . max low
