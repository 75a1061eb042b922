-- | "Text.PrettyPrint" for documents whose parts carry annotations.
module Text.PrettyPrint.Annotated (module Text.PrettyPrint.Annotated.HughesPJ) where

import Prelude ()
import Text.PrettyPrint.Annotated.HughesPJ hiding
  ( maybeBraces, maybeBrackets, maybeDoubleQuotes, maybeParens, maybeQuotes, txtPrinter, first, reduceDoc
  , AnnotDetails (..), renderDecorated, renderDecoratedM
  )
