-- | Things that compose as functions do.
module Control.Category (Category (..), (<<<), (>>>)) where

import Prelude ()

infixr 9 .
infixr 1 >>>, <<<

-- | Composition is associative, and 'id' is its unit.
class Category cat where
  id :: cat a a
  (.) :: cat b c -> cat a b -> cat a c

instance Category (->) where
  id a = a
  (f . g) a = f (g a)

-- | Composition from right to left.
(<<<) :: Category cat => cat b c -> cat a b -> cat a c
(<<<) = (.)

-- | Composition from left to right.
(>>>) :: Category cat => cat a b -> cat b c -> cat a c
f >>> g = g . f
