{-# LANGUAGE AllowAmbiguousTypes, DataKinds, FunctionalDependencies, NoImplicitPrelude #-}

-- | What @ImplicitParams@ stands for. The type checker supplies every instance.
module GHC.ImplicitParameters (IP (..)) where

import GHC.Types

-- | The constraint @?x :: a@.
class IP (x :: Symbol) a | x -> a where
  ip :: a
