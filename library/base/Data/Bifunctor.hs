-- | Types with two parameters, both of which can be mapped over.
module Data.Bifunctor (Bifunctor (..)) where

import Data.Functor.Const (Const (..))

-- These are the definitions of what hlint suggests.
{- HLINT ignore "Use bimap" -}
{- HLINT ignore "Use first" -}

-- | Define 'bimap', or both 'first' and 'second'.
class Bifunctor p where
  bimap :: (a -> b) -> (c -> d) -> p a c -> p b d
  bimap f g = first f . second g
  first :: (a -> b) -> p a c -> p b c
  first f = bimap f id
  second :: (b -> c) -> p a b -> p a c
  second = bimap id

instance Bifunctor (,) where bimap f g ~(a, b) = (f a, g b)
instance Bifunctor ((,,) x) where bimap f g ~(x, a, b) = (x, f a, g b)
instance Bifunctor ((,,,) x y) where bimap f g ~(x, y, a, b) = (x, y, f a, g b)
instance Bifunctor ((,,,,) x y z) where bimap f g ~(x, y, z, a, b) = (x, y, z, f a, g b)
instance Bifunctor Either where bimap f g = either (Left . f) (Right . g)
instance Bifunctor Const where bimap f _ (Const a) = Const (f a)
instance Bifunctor ((,,,,,) w x y z) where bimap f g ~(w, x, y, z, a, b) = (w, x, y, z, f a, g b)
instance Bifunctor ((,,,,,,) v w x y z) where bimap f g ~(v, w, x, y, z, a, b) = (v, w, x, y, z, f a, g b)
