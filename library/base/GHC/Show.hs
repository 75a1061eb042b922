{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Values as text.
module GHC.Show
  ( Show (..), ShowS, shows, showChar, showString, showParen, showSpace, showCommaSpace, showList__, showsUnary
  , showLitChar, showLitString, showSignedInt, intToDigit, asciiTab, appPrec, appPrec1
  ) where

import GHC.Base
import GHC.Integer
import GHC.Integer.Big (bigDecimal)
import GHC.List ((!!))
import GHC.Num
import GHC.Stack.Types

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Eta reduce" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use show" -}
{- HLINT ignore "Use shows" -}

-- | Text that is prepended to what follows it.
type ShowS = String -> String

-- | Types whose values can be written as text.
class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ a rest = show a ++ rest
  show a = showsPrec 0 a ""
  showList as rest = showList__ shows as rest
  {-# MINIMAL showsPrec | show #-}

-- | Shows a value at the lowest precedence.
shows :: Show a => a -> ShowS
shows = showsPrec 0

-- | Prepends a character.
showChar :: Char -> ShowS
showChar = (:)

-- | Prepends a string.
showString :: String -> ShowS
showString = (++)

-- | Adds parentheses if the condition holds.
showParen :: Bool -> ShowS -> ShowS
showParen needed inside rest = if needed then '(' : inside (')' : rest) else inside rest

-- | Prepends a space, or a comma and a space.
showSpace, showCommaSpace :: ShowS
showSpace rest = ' ' : rest
showCommaSpace rest = ',' : ' ' : rest

-- | Shows a list in brackets, given how to show an element.
showList__ :: (a -> ShowS) -> [a] -> ShowS
showList__ = enclosed '[' ']'
{-# NOINLINE showList__ #-}

enclosed :: Char -> Char -> (a -> ShowS) -> [a] -> ShowS
enclosed open close _ [] rest = open : close : rest
enclosed open close showItem (first : items) rest = open : showItem first (others items)
  where
    others [] = close : rest
    others (a : as) = ',' : showItem a (others as)
{-# NOINLINE enclosed #-}

-- | Shows a constructor with one argument, at a precedence.
showsUnary :: Show a => String -> Int -> a -> ShowS
showsUnary name precedence a = showParen (precedence > appPrec) (showString name . showSpace . showsPrec appPrec1 a)

showTuple :: [ShowS] -> ShowS
showTuple = enclosed '(' ')' id
{-# NOINLINE showTuple #-}

-- | The precedence of application, and one above it.
appPrec, appPrec1 :: Int
appPrec = 10
appPrec1 = 11

-- | The hexadecimal digit for 0 to 15.
intToDigit :: Int -> Char
intToDigit value
  | value >= 0 && value < 10 = unsafeChr (ord '0' + value)
  | value >= 10 && value < 16 = unsafeChr (ord 'a' + value - 10)
  | otherwise = errorWithoutStackTrace (showString "Char.intToDigit: not a digit " (show value))

-- | 'showsPrec' at 'Int'.
showSignedInt :: Int -> Int -> ShowS
showSignedInt !precedence (I# n) rest
  | isTrue# (n >=# 0#) = showDigits (int2Word# n) rest
  | precedence > 6 = '(' : '-' : showDigits (int2Word# (negateInt# n)) (')' : rest)
  | otherwise = '-' : showDigits (int2Word# (negateInt# n)) rest

showDigits :: Word# -> ShowS
showDigits n rest = case quotRemWord# n 10## of
  (# higher, low #) -> case C# (chr# (48# +# word2Int# low)) of
    !digit -> case higher of
      0## -> digit : rest
      _ -> showDigits higher (digit : rest)

-- | The names of the characters from NUL to space.
asciiTab :: [String]
asciiTab = split "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI \
                 \DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP"
  where
    split [] = [[]]
    split (' ' : rest) = [] : split rest
    split (c : rest) = case split rest of
      name : names -> (c : name) : names
      [] -> []

-- | A character as it stands in a literal. An escape that would run into what follows is ended with @\\&@.
showLitChar :: Char -> ShowS
showLitChar c rest
  | c == '\\' = '\\' : '\\' : rest
  | c >= ' ' && c < '\DEL' = c : rest
  | otherwise = '\\' : escape
  where
    escape
      | c > '\DEL' = showSignedInt 0 (ord c) (separated '0' '9')
      | c == '\DEL' = showString "DEL" rest
      | c >= '\a' && c <= '\r' = "abtnvfr" !! (ord c - ord '\a') : rest
      | c == '\SO' = showString "SO" (separated 'H' 'H')
      | otherwise = showString (asciiTab !! ord c) rest
    separated low high = case rest of
      next : _ | next >= low && next <= high -> '\\' : '&' : rest
      _ -> rest

-- | A string as it stands between the quotes of a literal.
showLitString :: String -> ShowS
showLitString [] rest = rest
showLitString ('"' : cs) rest = '\\' : '"' : showLitString cs rest
showLitString (c : cs) rest = showLitChar c (showLitString cs rest)

instance Show Char where
  showsPrec _ '\'' rest = showString "'\\''" rest
  showsPrec _ c rest = '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : showLitString text ('"' : rest)

instance Show Int where
  showsPrec = showSignedInt

instance Show Word where
  showsPrec _ (W# n) = showDigits n

instance Show Integer where
  showsPrec precedence (IS n) rest = showSignedInt precedence (I# n) rest
  showsPrec precedence n rest
    | precedence > 6 && integerIsNegative n = '(' : bigDecimal n (')' : rest)
    | otherwise = bigDecimal n rest

instance Show Bool where
  showsPrec _ False = showString "False"
  showsPrec _ True = showString "True"

instance Show Ordering where
  showsPrec _ LT = showString "LT"
  showsPrec _ EQ = showString "EQ"
  showsPrec _ GT = showString "GT"

instance Show a => Show [a] where
  showsPrec _ = showList

instance Show a => Show (Maybe a) where
  showsPrec _ Nothing = showString "Nothing"
  showsPrec precedence (Just a) = showsUnary "Just" precedence a

instance Show a => Show (NonEmpty a) where
  showsPrec precedence (a :| as) = showParen (precedence > 5) (showsPrec 6 a . showString " :| " . showsPrec 6 as)

deriving instance Show SrcLoc

instance Show CallStack where
  showsPrec _ = shows . getCallStack

instance Show () where
  showsPrec _ () = showString "()"

instance (Show a, Show b) => Show (a, b) where
  showsPrec _ (a, b) = showTuple [shows a, shows b]

instance (Show a, Show b, Show c) => Show (a, b, c) where
  showsPrec _ (a, b, c) = showTuple [shows a, shows b, shows c]

instance (Show a, Show b, Show c, Show d) => Show (a, b, c, d) where
  showsPrec _ (a, b, c, d) = showTuple [shows a, shows b, shows c, shows d]

instance (Show a, Show b, Show c, Show d, Show e) => Show (a, b, c, d, e) where
  showsPrec _ (a, b, c, d, e) = showTuple [shows a, shows b, shows c, shows d, shows e]

instance (Show a, Show b, Show c, Show d, Show e, Show f) => Show (a, b, c, d, e, f) where
  showsPrec _ (a, b, c, d, e, f) = showTuple [shows a, shows b, shows c, shows d, shows e, shows f]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g) => Show (a, b, c, d, e, f, g) where
  showsPrec _ (a, b, c, d, e, f, g) = showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h)
    => Show (a, b, c, d, e, f, g, h) where
  showsPrec _ (a, b, c, d, e, f, g, h) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i)
    => Show (a, b, c, d, e, f, g, h, i) where
  showsPrec _ (a, b, c, d, e, f, g, h, i) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j)
    => Show (a, b, c, d, e, f, g, h, i, j) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j,
          Show k)
    => Show (a, b, c, d, e, f, g, h, i, j, k) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j,
               shows k]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j,
          Show k, Show l)
    => Show (a, b, c, d, e, f, g, h, i, j, k, l) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k, l) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j,
               shows k, shows l]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j,
          Show k, Show l, Show m)
    => Show (a, b, c, d, e, f, g, h, i, j, k, l, m) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k, l, m) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j,
               shows k, shows l, shows m]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j,
          Show k, Show l, Show m, Show n)
    => Show (a, b, c, d, e, f, g, h, i, j, k, l, m, n) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k, l, m, n) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j,
               shows k, shows l, shows m, shows n]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g, Show h, Show i, Show j,
          Show k, Show l, Show m, Show n, Show o)
    => Show (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o) where
  showsPrec _ (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g, shows h, shows i, shows j,
               shows k, shows l, shows m, shows n, shows o]
