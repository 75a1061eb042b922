-- | What sets the lazy maps apart from the strict ones. Functions that take a 'Strictness' are
-- inlined where it is known, so the choice costs nothing at run time.
module Data.Containers.Strictness (Strictness (..), store) where

-- | Whether a map evaluates values as it stores them.
data Strictness = Lazy | Strict

-- | Hands a value to the code that stores it.
store :: Strictness -> a -> (a -> b) -> b
store Lazy value continue = continue value
store Strict value continue = continue $! value
{-# INLINE store #-}
