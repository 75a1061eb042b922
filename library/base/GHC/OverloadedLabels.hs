{-# LANGUAGE AllowAmbiguousTypes, DataKinds, NoImplicitPrelude #-}

-- | What @OverloadedLabels@ stands for.
module GHC.OverloadedLabels (IsLabel (..)) where

import GHC.Types

-- | Types that the label @#x@ can have.
class IsLabel (x :: Symbol) a where
  fromLabel :: a
