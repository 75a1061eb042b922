{-# LANGUAGE LambdaCase, MagicHash, NoImplicitPrelude #-}

-- | Values from text.
module GHC.Read
  ( Read (..), ReadS, readListDefault, readListPrecDefault, readParen, lex, lexLitChar, readLitChar, lexDigits
  , lexP, expectP, expectCharP, paren, parens, list, choose
  , readField, readFieldHash, readSymField, readNumber, readUnary
  ) where

import Data.Tuple
import GHC.Base
import GHC.List
import GHC.Num
import GHC.Real
import GHC.Show (appPrec)
import GHC.Unicode
import Text.ParserCombinators.ReadP (ReadS, readP_to_S)
import qualified Text.ParserCombinators.ReadP as ReadP
import Text.ParserCombinators.ReadPrec
import Text.Read.Lex (Lexeme (..), digitValue, digitsValue, wrappedValue)
import qualified Text.Read.Lex as Lex

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}

-- | Types whose values can be parsed from what 'show' gives.
class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readPrec :: ReadPrec a
  readListPrec :: ReadPrec [a]

  -- | Every parse of the whole text, for @read@. With it a program that reads only integers needs no lexer.
  -- The Prelude does not export it.
  readWhole# :: String -> [a]

  readsPrec level = readPrec_to_S readPrec level
  readList = readPrec_to_S (list readPrec) minPrec
  readPrec = readS_to_Prec readsPrec
  readListPrec = readS_to_Prec (const readList)
  readWhole# text = [a | (a, []) <- readPrec_to_S (readPrec <* lift ReadP.skipSpaces) minPrec text]
  {-# MINIMAL readsPrec | readPrec #-}

-- | 'readList' in terms of 'readListPrec'.
readListDefault :: Read a => ReadS [a]
readListDefault = readPrec_to_S readListPrec minPrec

-- | 'readListPrec' in terms of 'readPrec'.
readListPrecDefault :: Read a => ReadPrec [a]
readListPrecDefault = list readPrec

-- | Allows parentheses around what the parser reads, and demands them if the flag is set.
readParen :: Bool -> ReadS a -> ReadS a
readParen demanded parse = if demanded then enclosed else perhapsEnclosed
  where
    perhapsEnclosed text = parse text ++ enclosed text
    enclosed text = [(a, rest) | ("(", inside) <- lex text, (a, end) <- perhapsEnclosed inside, (")", rest) <- lex end]

-- | The text of the next lexeme, of the next character of a literal, or of a run of digits.
lex, lexLitChar, lexDigits :: ReadS String
lex = readP_to_S Lex.hsLex
lexLitChar = readP_to_S (fmap fst (ReadP.gather Lex.lexChar) <* emptyEscapes)
lexDigits = readP_to_S (ReadP.munch1 isDigit)

-- | The next character of a literal.
readLitChar :: ReadS Char
readLitChar = readP_to_S (Lex.lexChar <* emptyEscapes)

emptyEscapes :: ReadP.ReadP ()
emptyEscapes = (ReadP.string "\\&" >> emptyEscapes) ReadP.<++ return ()

-- | The next lexeme.
lexP :: ReadPrec Lexeme
lexP = lift Lex.lex

-- | Takes the given lexeme.
expectP :: Lexeme -> ReadPrec ()
expectP = lift . Lex.expect

-- | Takes the given character, and goes on.
expectCharP :: Char -> ReadPrec a -> ReadPrec a
expectCharP c next = lift (ReadP.char c) >> next

punctuation :: Char -> ReadPrec ()
punctuation c = lift (ReadP.skipSpaces <* ReadP.char c)

-- | Reads within one pair of parentheses, or within any number.
paren, parens :: ReadPrec a -> ReadPrec a
paren parser = punctuation '(' >> reset parser <* punctuation ')'
parens parser = go where go = lift ReadP.skipSpaces >> (parser +++ paren go)

-- | Reads a list in brackets.
list :: ReadPrec a -> ReadPrec [a]
list element = parens (punctuation '[' >> (([] <$ punctuation ']') +++ elements []))
  where
    elements taken = do
      a <- reset element
      separator <- lift ReadP.skipSpaces >> get
      case separator of
        ',' -> elements (a : taken)
        ']' -> return (reverse (a : taken))
        _ -> pfail

-- | Reads one of the names, and then what goes with it.
choose :: [(String, ReadPrec a)] -> ReadPrec a
choose cases = lexP >>= \case
    Ident name -> named name
    Symbol name -> named name
    _ -> pfail
  where named name = choice [parser | (candidate, parser) <- cases, candidate == name]

-- | Reads a constructor with one argument.
readUnary :: Read a => String -> (a -> b) -> ReadPrec b
readUnary name construct = parens (prec appPrec (expectP (Ident name) >> fmap construct (step readPrec)))

-- | Reads a record's field, whose name is an identifier, one with a hash after it, or an operator.
readField, readFieldHash, readSymField :: String -> ReadPrec a -> ReadPrec a
readField name = field (expectP (Ident name))
readFieldHash name = field (expectP (Ident name) >> expectP (Symbol "#"))
readSymField name = field (paren (expectP (Symbol name)))

field :: ReadPrec () -> ReadPrec a -> ReadPrec a
field name value = name >> expectP (Punc "=") >> value

-- | Reads a number that may be negative, given the value of its lexeme. As in GHC 9.0, a minus needs no parentheses.
readNumber :: Num a => (Lexeme -> ReadPrec a) -> ReadPrec a
readNumber value = parens $ lexP >>= \token -> case token of
  Symbol "-" -> fmap negate (lexP >>= value)
  _ -> value token

-- | The same language as 'readPrec' at 'Integer', for a whole text, given the value of digits in a base.
wholeInteger :: Num a => (Int -> [Int] -> a) -> String -> [a]
wholeInteger value = opening (0 :: Int)
  where
    opening !depth text = case skip text of
      '(' : rest -> opening (depth + 1) rest
      '-' : rest -> numeral negate depth (skip rest)
      rest -> numeral id depth rest
    numeral sign depth text = case text of
      '0' : letter : rest
        | letter == 'x' || letter == 'X' -> digits 16 [] rest
        | letter == 'o' || letter == 'O' -> digits 8 [] rest
      _ -> digits 10 [] text
      where
        digits base taken (c : rest) | digitValue c < base = digits base (digitValue c : taken) rest
        digits base taken rest = [sign (value base (reverse taken)) | not (null taken), closing depth rest]
    closing !depth text = case skip text of
      ')' : rest -> closing (depth - 1) rest
      rest -> depth == 0 && null rest
    skip (c : rest) | isSpace c = skip rest
    skip text = text

integerValue :: Num a => Lexeme -> ReadPrec a
integerValue (Number number) | Just value <- Lex.numberToInteger number = return (fromInteger value)
integerValue _ = pfail

instance Read Char where
  readPrec = parens (do { Char c <- lexP; return c })
  readListPrec = parens (do { String text <- lexP; return text }) +++ readListPrecDefault
  readList = readListDefault

instance Read Int where
  readPrec = readNumber integerValue
  readListPrec = readListPrecDefault
  readWhole# = wholeInteger wrappedValue

instance Read Word where
  readPrec = readNumber integerValue
  readListPrec = readListPrecDefault
  readWhole# = map fromIntegral . wholeInteger wrappedValue

instance Read Integer where
  readPrec = readNumber integerValue
  readListPrec = readListPrecDefault
  readWhole# = wholeInteger digitsValue

instance (Integral a, Read a) => Read (Ratio a) where
  readPrec = parens (prec ratioPrec (liftM2 (%) (step readPrec <* expectP (Symbol "%")) (step readPrec)))
  readListPrec = readListPrecDefault

instance Read Bool where
  readPrec = parens (choose [("False", return False), ("True", return True)])
  readListPrec = readListPrecDefault

instance Read Ordering where
  readPrec = parens (choose [("LT", return LT), ("EQ", return EQ), ("GT", return GT)])
  readListPrec = readListPrecDefault

instance Read a => Read (Maybe a) where
  readPrec = parens (choose [("Nothing", return Nothing), ("Just", prec appPrec (fmap Just (step readPrec)))])
  readListPrec = readListPrecDefault

instance Read a => Read [a] where
  readPrec = readListPrec
  readListPrec = readListPrecDefault

instance Read a => Read (NonEmpty a) where
  readPrec = parens (prec 5 (liftM2 (:|) (step readPrec <* expectP (Symbol ":|")) (step readPrec)))
  readListPrec = readListPrecDefault

instance Read Lexeme where
  readPrec = lexP
  readListPrec = readListPrecDefault

deriving instance Read GeneralCategory

instance Read () where
  readPrec = tuple (return ())
  readListPrec = readListPrecDefault

tuple :: ReadPrec a -> ReadPrec a
tuple = parens . paren

-- | Reads a comma and one more part of a tuple.
andNext :: Read a => ReadPrec (a -> b) -> ReadPrec b
andNext parts = parts <*> (punctuation ',' >> readPrec)

instance (Read a, Read b) => Read (a, b) where
  readPrec = tuple . andNext $ fmap (,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c) => Read (a, b, c) where
  readPrec = tuple . andNext . andNext $ fmap (,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d) where
  readPrec = tuple . andNext . andNext . andNext $ fmap (,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e) where
  readPrec = tuple . andNext . andNext . andNext . andNext $ fmap (,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f) => Read (a, b, c, d, e, f) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext $ fmap (,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g) => Read (a, b, c, d, e, f, g) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext $ fmap (,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h)
    => Read (a, b, c, d, e, f, g, h) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext $ fmap (,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i)
    => Read (a, b, c, d, e, f, g, h, i) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    $ fmap (,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j)
    => Read (a, b, c, d, e, f, g, h, i, j) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    $ fmap (,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j, Read k)
    => Read (a, b, c, d, e, f, g, h, i, j, k) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    $ fmap (,,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j, Read k, Read l)
    => Read (a, b, c, d, e, f, g, h, i, j, k, l) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    . andNext $ fmap (,,,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j, Read k, Read l, Read m)
    => Read (a, b, c, d, e, f, g, h, i, j, k, l, m) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    . andNext . andNext $ fmap (,,,,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j, Read k, Read l, Read m,
          Read n)
    => Read (a, b, c, d, e, f, g, h, i, j, k, l, m, n) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    . andNext . andNext . andNext $ fmap (,,,,,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g, Read h, Read i, Read j, Read k, Read l, Read m,
          Read n, Read o)
    => Read (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o) where
  readPrec = tuple . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext . andNext
    . andNext . andNext . andNext . andNext $ fmap (,,,,,,,,,,,,,,) readPrec
  readListPrec = readListPrecDefault
