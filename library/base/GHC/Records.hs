{-# LANGUAGE AllowAmbiguousTypes, FunctionalDependencies, NoImplicitPrelude #-}

-- | Fields by name. The type checker supplies the instances for the fields that a record declares.
module GHC.Records (HasField (..)) where

-- | Records @r@ with a field @x@ of type @a@.
class HasField x r a | x r -> a where
  getField :: r -> a
