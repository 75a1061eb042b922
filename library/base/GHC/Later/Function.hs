{-# LANGUAGE NoImplicitPrelude #-}

-- | What later versions of base add to "Data.Function". See Note [Later names] in the compiler.
module GHC.Later.Function (applyWhen) where

import GHC.Base

-- | Applies a function only if a condition holds.
applyWhen :: Bool -> (a -> a) -> a -> a
applyWhen condition f x = if condition then f x else x
