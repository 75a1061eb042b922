-- | Combinators that describe the possible layouts of a text, and renderers that choose one.
module Text.PrettyPrint (module Text.PrettyPrint.HughesPJ) where

import Prelude ()
import Text.PrettyPrint.HughesPJ hiding
  (maybeBraces, maybeBrackets, maybeDoubleQuotes, maybeParens, maybeQuotes, txtPrinter, first, reduceDoc)
