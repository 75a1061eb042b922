{-# LANGUAGE NoImplicitPrelude #-}

-- | Parsers that follow all alternatives at once, after Claessen's parallel parsing processes.
module Text.ParserCombinators.ReadP
  ( ReadP, ReadS, readP_to_S, readS_to_P
  , get, look, (+++), (<++), gather, pfail, eof, satisfy, char, string, munch, munch1, skipSpaces
  , choice, count, between, option, optional, many, many1, skipMany, skipMany1
  , sepBy, sepBy1, endBy, endBy1, chainr, chainl, chainl1, chainr1, manyTill
  ) where

import GHC.Base hiding (many)
import GHC.List
import GHC.Num
import GHC.Unicode (isSpace)

-- The names are those of base.
{- HLINT ignore "Use camelCase" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use replicateM" -}
{- HLINT ignore "Use unless" -}
{- HLINT ignore "Use void" -}

infixr 5 +++, <++

-- | A parser as a function: every result, with the input that it left.
type ReadS a = String -> [(a, String)]

-- | What a parser does next.
data Process a
  = Get (Char -> Process a)
  | Look (String -> Process a)
  | Fail
  | Result a (Process a)
  | Final [(a, String)] -- ^ Never empty.

-- | A parser that gives values of type @a@.
newtype ReadP a = ReadP (forall r. (a -> Process r) -> Process r)

start :: ReadP a -> (a -> Process r) -> Process r
start (ReadP parser) = parser

run :: Process a -> ReadS a
run (Get next) (c : rest) = run (next c) rest
run (Look next) input = run (next input) input
run (Result a process) input = (a, input) : run process input
run (Final results) _ = results
run _ _ = []

final :: [(a, String)] -> Process a
final [] = Fail
final results = Final results

-- | Runs two processes in step.
both :: Process a -> Process a -> Process a
both (Get f) (Get g) = Get (\c -> both (f c) (g c))
both (Result a p) q = Result a (both p q)
both p (Result a q) = Result a (both p q)
both Fail q = q
both p Fail = p
both (Final as) (Final bs) = Final (as ++ bs)
both (Final as) q = Look (Final . (as ++) . run q)
both p (Final bs) = Look (\input -> Final (run p input ++ bs))
both (Look f) (Look g) = Look (\input -> both (f input) (g input))
both (Look f) q = Look (\input -> both (f input) q)
both p (Look g) = Look (both p . g)

-- | Goes on from each result of a process.
continue :: Process a -> (a -> Process b) -> Process b
continue (Get f) next = Get (\c -> continue (f c) next)
continue (Look f) next = Look (\input -> continue (f input) next)
continue Fail _ = Fail
continue (Result a process) next = both (next a) (continue process next)
continue (Final results) next = resume results next

resume :: [(a, String)] -> (a -> Process b) -> Process b
resume results next = final (concatMap (\(a, rest) -> run (next a) rest) results)

instance Functor ReadP where
  fmap f parser = ReadP (\next -> start parser (next . f))

instance Applicative ReadP where
  pure a = ReadP (\next -> next a)
  (<*>) = ap

instance Monad ReadP where
  parser >>= f = ReadP (\next -> start parser (\a -> start (f a) next))

instance MonadFail ReadP where
  fail _ = pfail

instance Alternative ReadP where
  empty = pfail
  (<|>) = (+++)

instance MonadPlus ReadP

-- | Every way to parse a prefix of the input, shortest first.
readP_to_S :: ReadP a -> ReadS a
readP_to_S parser = run (start parser (`Result` Fail))

-- | A parser from a function. What follows it backtracks.
readS_to_P :: ReadS a -> ReadP a
readS_to_P parse = ReadP (\next -> Look (\input -> resume (parse input) next))

-- | Takes the next character.
get :: ReadP Char
get = ReadP Get

-- | The rest of the input, which is not taken.
look :: ReadP String
look = ReadP Look

-- | Fails.
pfail :: ReadP a
pfail = ReadP (const Fail)

-- | The results of both parsers.
(+++) :: ReadP a -> ReadP a -> ReadP a
p +++ q = ReadP (\next -> both (start p next) (start q next))

-- | The results of the first parser, or those of the second if it has none.
(<++) :: ReadP a -> ReadP a -> ReadP a
preferred <++ fallback = look >>= probe (start preferred (`Result` Fail)) (0 :: Int)
  where
    probe process !taken input = case process of
      Get next | c : rest <- input -> probe (next c) (taken + 1) rest
      Look next -> probe (next input) taken input
      Result _ _ -> skip taken >> ReadP (continue process)
      Final _ -> ReadP (continue process)
      _ -> fallback
    skip left = when (left > 0) (get >> skip (left - 1))

-- | A parser's result with the text that it took. The parser must not use 'readS_to_P'.
gather :: ReadP a -> ReadP (String, a)
gather parser = ReadP (\next -> record [] (start parser (\a -> Result (\text -> next (text, a)) Fail)))
  where
    record :: String -> Process (String -> Process r) -> Process r
    record taken (Get f) = Get (\c -> record (c : taken) (f c))
    record taken (Look f) = Look (record taken . f)
    record _ Fail = Fail
    record taken (Result finish process) = both (finish (reverse taken)) (record taken process)
    record _ (Final _) = errorWithoutStackTrace "do not use readS_to_P in gather!"

-- | Succeeds at the end of the input.
eof :: ReadP ()
eof = look >>= \input -> when (not (null input)) pfail

-- | Takes a character that satisfies the predicate.
satisfy :: (Char -> Bool) -> ReadP Char
satisfy wanted = get >>= \c -> if wanted c then return c else pfail

-- | Takes the given character.
char :: Char -> ReadP Char
char c = satisfy (c ==)

-- | Takes the given text.
string :: String -> ReadP String
string text = look >>= go text
  where
    go [] _ = return text
    go (a : as) (b : bs) | a == b = get >> go as bs
    go _ _ = pfail

-- | Takes all the characters that satisfy the predicate, and gives no shorter result.
munch :: (Char -> Bool) -> ReadP String
munch wanted = ReadP (\next ->
  let go taken (c : rest) | wanted c = Get (\_ -> go (c : taken) rest)
      go taken _ = next (reverse taken)
  in Look (go []))

-- | 'munch' that takes at least one character.
munch1 :: (Char -> Bool) -> ReadP String
munch1 wanted = liftM2 (:) (satisfy wanted) (munch wanted)

-- | Takes all white space.
skipSpaces :: ReadP ()
skipSpaces = () <$ munch isSpace

-- | The results of all the parsers.
choice :: [ReadP a] -> ReadP a
choice = foldr (+++) pfail

-- | Exactly that many occurrences.
count :: Int -> ReadP a -> ReadP [a]
count times parser = sequence (replicate times parser)

-- | The last parser between the first two.
between :: ReadP open -> ReadP close -> ReadP a -> ReadP a
between open close parser = open *> parser <* close

-- | An occurrence, or the value without taking anything.
option :: a -> ReadP a -> ReadP a
option missing parser = parser +++ return missing

-- | At most one occurrence, any number, or at least one, with the results dropped.
optional, skipMany, skipMany1 :: ReadP a -> ReadP ()
optional parser = option () (() <$ parser)
skipMany parser = () <$ many parser
skipMany1 parser = parser >> skipMany parser

-- | Any number of occurrences, or at least one.
many, many1 :: ReadP a -> ReadP [a]
many parser = return [] +++ many1 parser
many1 parser = liftM2 (:) parser (many parser)

-- | Occurrences with a separator between them, or after each.
sepBy, sepBy1, endBy, endBy1 :: ReadP a -> ReadP separator -> ReadP [a]
sepBy parser separator = option [] (sepBy1 parser separator)
sepBy1 parser separator = liftM2 (:) parser (many (separator >> parser))
endBy parser separator = many (parser <* separator)
endBy1 parser separator = many1 (parser <* separator)

-- | 'chainr1' and 'chainl1', with a value for no operands.
chainr, chainl :: ReadP a -> ReadP (a -> a -> a) -> a -> ReadP a
chainr operand operator missing = option missing (chainr1 operand operator)
chainl operand operator missing = option missing (chainl1 operand operator)

-- | Operands joined by operators that group to the right, or to the left.
chainr1, chainl1 :: ReadP a -> ReadP (a -> a -> a) -> ReadP a
chainr1 operand operator = operand >>= \a -> option a (liftM2 (\f b -> f a b) operator (chainr1 operand operator))
chainl1 operand operator = operand >>= go
  where go a = option a (liftM2 (\f b -> f a b) operator operand >>= go)

-- | Occurrences up to the first place where the second parser succeeds.
manyTill :: ReadP a -> ReadP end -> ReadP [a]
manyTill parser end = go where go = ([] <$ end) <++ liftM2 (:) parser go
