-- | Old programs import this for instances that the Prelude now has.
module Control.Monad.Instances (Functor (..), Monad (..)) where
