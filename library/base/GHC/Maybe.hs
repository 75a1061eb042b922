-- | The type of values that may be missing.
module GHC.Maybe (Maybe (..)) where
