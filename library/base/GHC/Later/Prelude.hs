{-# LANGUAGE NoImplicitPrelude #-}

-- | What later versions of base add to "Prelude". See Note [Later names] in the compiler.
module GHC.Later.Prelude (foldl', liftA2) where

import qualified Data.Foldable as Foldable
import GHC.Base (Applicative)
import qualified GHC.Base as Base

-- | Folds from the left, strictly.
foldl' :: Foldable.Foldable t => (b -> a -> b) -> b -> t a -> b
foldl' = Foldable.foldl'
{-# INLINE foldl' #-}

-- | Combines the results of two actions.
liftA2 :: Applicative f => (a -> b -> c) -> f a -> f b -> f c
liftA2 = Base.liftA2
{-# INLINE liftA2 #-}
