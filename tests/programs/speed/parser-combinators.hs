-- args: 8 4
-- max-allocated-mb: 0.6
-- bench-args: 600 9
-- A home-made backtracking parser-combinator library on String, reading generated arithmetic.
import Control.Applicative
import Data.Char (digitToInt, isAlpha, isDigit, isSpace)
import Data.List (foldl')
import System.Environment (getArgs)

newtype Parser a = Parser {runParser :: String -> Maybe (a, String)}

instance Functor Parser where
  fmap f p = p >>= pure . f

instance Applicative Parser where
  pure x = Parser (\s -> Just (x, s))
  pf <*> px = pf >>= \f -> fmap f px

instance Monad Parser where
  p >>= f = Parser (\s -> runParser p s >>= \(x, rest) -> runParser (f x) rest)

instance Alternative Parser where
  empty = Parser (const Nothing)
  p <|> q = Parser (\s -> runParser p s <|> runParser q s)

satisfy :: (Char -> Bool) -> Parser Char
satisfy ok = Parser step
  where
    step (c : rest) | ok c = Just (c, rest)
    step _ = Nothing

token :: Parser a -> Parser a
token p = p <* many (satisfy isSpace)

symbol :: String -> Parser String
symbol = token . traverse (satisfy . (==))

chainLeft :: Parser a -> Parser (a -> a -> a) -> Parser a
chainLeft p op = p >>= rest
  where
    rest x = (op <*> pure x <*> p >>= rest) <|> pure x

data Expr = Num Int | Add Expr Expr | Sub Expr Expr | Mul Expr Expr | Call String [Expr]

expr, term, atom :: Parser Expr
expr = chainLeft term (Add <$ symbol "+" <|> Sub <$ symbol "-")
term = chainLeft atom (Mul <$ symbol "*")
atom = Num <$> natural <|> Call <$> token (some (satisfy isAlpha)) <*> parens arguments <|> parens expr
  where
    natural = foldl' (\n d -> 10 * n + digitToInt d) 0 <$> token (some (satisfy isDigit))
    arguments = (:) <$> expr <*> many (symbol "," *> expr)
    parens p = symbol "(" *> p <* symbol ")"

value :: Expr -> Int
value e = (`mod` 1000003) $ case e of
  Num n -> n
  Add a b -> value a + value b
  Sub a b -> value a - value b
  Mul a b -> value a * value b
  Call "max" es -> maximum (map value es)
  Call _ es -> sum (map value es)

source :: Int -> Int -> ShowS
source 0 seed = shows (seed `mod` 10000)
source depth seed = case seed `div` 128 `mod` 5 of
  0 -> part 1 . showString " + " . part 2
  1 -> showParen True (part 1 . showString " - " . part 2)
  2 -> part 1 . showString " * " . part 2
  3 -> showString "max" . showParen True (part 1 . showString ", " . part 2)
  _ -> showString "total " . showParen True (part 1 . showChar ',' . part 2 . showString ",\n  " . part 3)
  where
    part k = source (depth - 1) ((seed + k) * 48271 `mod` 2147483647)

main :: IO ()
main = do
  [count, depth] <- map read <$> getArgs
  let evaluate text = case runParser expr text of
        Just (e, "") -> Right $! value e
        Just (_, rest) -> Left ("stopped at " ++ take 10 rest)
        Nothing -> Left "no parse"
  print (sum <$> traverse (\seed -> evaluate (source depth (seed * 7919) "")) [1 .. count])
  print (evaluate (source depth count " + (1 *"))
