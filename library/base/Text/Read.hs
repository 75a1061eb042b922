{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Values from text.
module Text.Read
  ( Read (readsPrec, readList, readPrec, readListPrec), ReadS, reads, read, readMaybe, readEither, readParen, lex
  , module Text.ParserCombinators.ReadPrec, Lexeme (..), lexP, parens, readListDefault, readListPrecDefault
  ) where

import Data.Either
import GHC.Base
import GHC.Read
import Text.ParserCombinators.ReadPrec
import Text.Read.Lex (Lexeme (..))

-- | Every parse of a prefix.
reads :: Read a => ReadS a
reads = readsPrec minPrec

-- | The one parse of the whole text, or why there is none.
readEither :: Read a => String -> Either String a
readEither text = case readWhole# text of
  [a] -> Right a
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

-- | The one parse of the whole text, if there is one.
readMaybe :: Read a => String -> Maybe a
readMaybe = either (const Nothing) Just . readEither

-- | The one parse of the whole text, which must exist.
read :: Read a => String -> a
read = either errorWithoutStackTrace id . readEither
