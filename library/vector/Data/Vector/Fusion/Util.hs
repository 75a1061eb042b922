-- | Two monads without effects.
module Data.Vector.Fusion.Util (Id (..), Box (..)) where

-- A newtype would have nothing to evaluate apart from its contents.
{- HLINT ignore "Use newtype instead of data" -}

-- | A value under another name.
newtype Id a = Id {unId :: a}
  deriving (Functor)

-- | A value that is not evaluated when its box is.
data Box a = Box {unBox :: a}
  deriving (Functor)

instance Applicative Id where { pure = Id; Id f <*> Id x = Id (f x) }
instance Monad Id where Id x >>= f = f x
instance Applicative Box where { pure = Box; Box f <*> Box x = Box (f x) }
instance Monad Box where Box x >>= f = f x
