{-# LANGUAGE NoImplicitPrelude #-}

-- | Combinators on functions.
module Data.Function (id, const, (.), flip, ($), (&), on, fix, applyWhen) where

import GHC.Base
import GHC.Later.Function

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Redundant lambda" -}

infixl 1 &
infixl 0 `on`

-- | Application with the argument first.
(&) :: a -> (a -> b) -> b
a & f = f a
{-# INLINE (&) #-}

-- | Applies the second function to both arguments of the first.
on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on combine f = \a b -> combine (f a) (f b)
{-# INLINE on #-}

-- | The least fixed point.
fix :: (a -> a) -> a
fix f = a where a = f a
{-# INLINE fix #-}
