{-# LANGUAGE CPP #-}

-- | A class of types that have a layout with annotations.
module Text.PrettyPrint.Annotated.HughesPJClass
  ( Pretty (..), PrettyLevel (..), prettyNormal, prettyShow, prettyParen
  , module Text.PrettyPrint.Annotated.HughesPJ
  ) where

import Prelude hiding ((<>))
import Text.PrettyPrint.Annotated.HughesPJ

#define DOC Doc note
#include "../Class.inc"
