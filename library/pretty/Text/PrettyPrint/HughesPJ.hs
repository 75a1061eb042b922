{-# LANGUAGE CPP #-}

-- | Combinators that describe the possible layouts of a text, and renderers that choose one.
module Text.PrettyPrint.HughesPJ
  ( Doc, TextDetails (..), isEmpty
    -- * Text
  , empty, char, text, ptext, sizedText, zeroWidthText, int, integer, float, double, rational
  , semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace
  , parens, brackets, braces, quotes, doubleQuotes
  , maybeParens, maybeBrackets, maybeBraces, maybeQuotes, maybeDoubleQuotes
    -- * Combining
  , (<>), (<+>), hcat, hsep, ($$), ($+$), vcat, sep, cat, fsep, fcat, nest, hang, punctuate
    -- * Rendering
  , render, Style (..), style, renderStyle, Mode (..), fullRender, txtPrinter, reduceDoc, first
  ) where

import Control.DeepSeq (NFData (..))
import Data.String (IsString (..))
import GHC.Generics (Generic)
import qualified Prelude as Semigroup ((<>))
import Prelude hiding ((<>))
import Text.PrettyPrint.Layout (AnnotDetails (..), Layout (..), Mode (..), Style (..), TextDetails (..), style, txtPrinter)
import qualified Text.PrettyPrint.Layout as Layout

#define DOC Doc
#define NOTE ()
#include "Documents.inc"
