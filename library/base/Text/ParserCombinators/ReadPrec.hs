{-# LANGUAGE NoImplicitPrelude #-}

-- | Parsers that know the precedence of their context.
module Text.ParserCombinators.ReadPrec
  ( ReadPrec, Prec, minPrec, lift, prec, step, reset, get, look, (+++), (<++), pfail, choice
  , readPrec_to_P, readP_to_Prec, readPrec_to_S, readS_to_Prec
  ) where

import GHC.Base
import GHC.Num
import Text.ParserCombinators.ReadP (ReadP, ReadS)
import qualified Text.ParserCombinators.ReadP as ReadP

-- The names are those of base.
{- HLINT ignore "Use camelCase" -}

infixr 5 +++, <++

-- | A parser for each precedence.
newtype ReadPrec a = ReadPrec (Prec -> ReadP a)

-- | A precedence, from 0 to 11.
type Prec = Int

instance Functor ReadPrec where
  fmap f parser = ReadPrec (fmap f . readPrec_to_P parser)

instance Applicative ReadPrec where
  pure = lift . pure
  (<*>) = ap

instance Monad ReadPrec where
  parser >>= f = ReadPrec (\level -> readPrec_to_P parser level >>= \a -> readPrec_to_P (f a) level)

instance MonadFail ReadPrec where
  fail _ = pfail

instance Alternative ReadPrec where
  empty = pfail
  (<|>) = (+++)

instance MonadPlus ReadPrec

-- | The lowest precedence.
minPrec :: Prec
minPrec = 0

-- | A parser that ignores the precedence.
lift :: ReadP a -> ReadPrec a
lift = ReadPrec . const

-- | Parses at the given precedence, and fails in a context of a higher one.
prec :: Prec -> ReadPrec a -> ReadPrec a
prec own parser = ReadPrec (\level -> if level <= own then readPrec_to_P parser own else ReadP.pfail)

-- | Parses at the next precedence, or at the lowest.
step, reset :: ReadPrec a -> ReadPrec a
step parser = ReadPrec (\level -> readPrec_to_P parser (level + 1))
reset parser = lift (readPrec_to_P parser minPrec)

-- | Takes the next character.
get :: ReadPrec Char
get = lift ReadP.get

-- | The rest of the input, which is not taken.
look :: ReadPrec String
look = lift ReadP.look

-- | The results of both parsers, or of the first that has any.
(+++), (<++) :: ReadPrec a -> ReadPrec a -> ReadPrec a
ReadPrec p +++ ReadPrec q = ReadPrec (\level -> p level ReadP.+++ q level)
ReadPrec p <++ ReadPrec q = ReadPrec (\level -> p level ReadP.<++ q level)

-- | Fails.
pfail :: ReadPrec a
pfail = lift ReadP.pfail

-- | The results of all the parsers.
choice :: [ReadPrec a] -> ReadPrec a
choice = foldr (+++) pfail

-- | The parser at a precedence.
readPrec_to_P :: ReadPrec a -> Int -> ReadP a
readPrec_to_P (ReadPrec parser) = parser

-- | The inverse of 'readPrec_to_P'.
readP_to_Prec :: (Int -> ReadP a) -> ReadPrec a
readP_to_Prec = ReadPrec

-- | The parser at a precedence, as a function.
readPrec_to_S :: ReadPrec a -> Int -> ReadS a
readPrec_to_S parser = ReadP.readP_to_S . readPrec_to_P parser

-- | The inverse of 'readPrec_to_S'.
readS_to_Prec :: (Int -> ReadS a) -> ReadPrec a
readS_to_Prec parse = ReadPrec (ReadP.readS_to_P . parse)
