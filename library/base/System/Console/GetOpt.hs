-- | Command-line options in the style of GNU's @getopt@.
module System.Console.GetOpt (getOpt, getOpt', usageInfo, ArgOrder (..), OptDescr (..), ArgDescr (..)) where

import Data.List (intercalate, isPrefixOf)

-- | What becomes of arguments that are not options.
data ArgOrder a
  = -- | The first ends the options.
    RequireOrder
  | -- | They may stand between options.
    Permute
  | -- | They are made into options.
    ReturnInOrder (String -> a)
  deriving (Functor)

-- | Short names, long names, the argument, and a description.
data OptDescr a = Option [Char] [String] (ArgDescr a) String
  deriving (Functor)

-- | Whether an option takes an argument, and what usage messages call it.
data ArgDescr a = NoArg a | ReqArg (String -> a) String | OptArg (Maybe String -> a) String
  deriving (Functor)

data Item a = Found a | Operand String | Unknown String | Mistake String

-- | A heading, and a table of the options.
usageInfo :: String -> [OptDescr a] -> String
usageInfo heading options = unlines (heading : map layOut rows)
  where
    rows = concatMap describe options
    layOut (short, long, text) = "  " ++ padTo shortWidth short ++ "  " ++ padTo longWidth long ++ "  " ++ padTo 0 text
    shortWidth = maximum [length short | (short, _, _) <- rows]
    longWidth = maximum [length long | (_, long, _) <- rows]
    padTo width text = text ++ replicate (width - length text) ' '

describe :: OptDescr a -> [(String, String, String)]
describe (Option shorts longs argument text) =
  zip3 (column [['-', c] ++ afterShort | c <- shorts]) (column ["--" ++ name ++ afterLong | name <- longs]) $
    if null text then [""] else lines text
  where
    column names = intercalate ", " names : repeat ""
    (afterShort, afterLong) = case argument of
      NoArg _ -> ("", "")
      ReqArg _ name -> (' ' : name, '=' : name)
      OptArg _ name -> ("[" ++ name ++ "]", "[=" ++ name ++ "]")

-- | The options, the other arguments, and error messages.
getOpt :: ArgOrder a -> [OptDescr a] -> [String] -> ([a], [String], [String])
getOpt order options arguments = (found, operands, mistakes ++ ["unrecognized option `" ++ o ++ "'\n" | o <- unknown])
  where
    (found, operands, unknown, mistakes) = getOpt' order options arguments

-- | The options, the other arguments, the unknown options, and error messages.
getOpt' :: ArgOrder a -> [OptDescr a] -> [String] -> ([a], [String], [String], [String])
getOpt' order options arguments =
  ([a | Found a <- items], [a | Operand a <- items], [a | Unknown a <- items], [a | Mistake a <- items])
  where
    items = scan arguments
    scan [] = []
    scan ("--" : rest) = map operand rest
    scan (('-' : '-' : text) : rest) = continue (longOption options text rest)
    scan (('-' : letter : text) : rest) = continue (shortOption options letter text rest)
    scan (text : rest) = case order of
      RequireOrder -> map Operand (text : rest)
      _ -> operand text : scan rest
    continue (item, rest) = item : scan rest
    operand text = case order of
      ReturnInOrder wrap -> Found (wrap text)
      _ -> Operand text

-- | A long option may be cut short, if that leaves no doubt.
longOption :: [OptDescr a] -> String -> [String] -> (Item a, [String])
longOption options text rest = case (candidates, value) of
  ([], _) -> (Unknown ("--" ++ text), rest)
  ([Option _ _ (NoArg a) _], "") -> (Found a, rest)
  ([Option _ _ (NoArg _) _], _) -> (Mistake ("option `" ++ written ++ "' doesn't allow an argument\n"), rest)
  ([Option _ _ argument _], _ : attached) -> withArgument written argument (Just attached) rest
  ([Option _ _ argument _], "") -> withArgument written argument Nothing rest
  _ -> (ambiguous written candidates, rest)
  where
    (name, value) = break (== '=') text
    written = "--" ++ name
    named test = [option | option@(Option _ longs _ _) <- options, any test longs]
    candidates = if null (named (== name)) then named (name `isPrefixOf`) else named (== name)

-- | What follows a letter is its argument if it takes one, and otherwise more letters.
shortOption :: [OptDescr a] -> Char -> String -> [String] -> (Item a, [String])
shortOption options letter text rest = case [option | option@(Option shorts _ _ _) <- options, letter `elem` shorts] of
  [] -> (Unknown written, moreLetters)
  [Option _ _ (NoArg a) _] -> (Found a, moreLetters)
  [Option _ _ argument _] -> withArgument written argument (if null text then Nothing else Just text) rest
  candidates -> (ambiguous written candidates, rest)
  where
    written = ['-', letter]
    moreLetters = ['-' : text | not (null text)] ++ rest

withArgument :: String -> ArgDescr a -> Maybe String -> [String] -> (Item a, [String])
withArgument _ (NoArg a) _ rest = (Found a, rest)
withArgument _ (OptArg f _) attached rest = (Found (f attached), rest)
withArgument _ (ReqArg f _) (Just attached) rest = (Found (f attached), rest)
withArgument _ (ReqArg f _) Nothing (next : rest) = (Found (f next), rest)
withArgument written (ReqArg _ name) Nothing [] =
  (Mistake ("option `" ++ written ++ "' requires an argument " ++ name ++ "\n"), [])

ambiguous :: String -> [OptDescr a] -> Item a
ambiguous written = Mistake . usageInfo ("option `" ++ written ++ "' is ambiguous; could be one of:")
