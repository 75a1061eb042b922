-- The lexer behind Read, and the order in which ReadP gives its results.
import Data.Char
import Data.Functor.Identity
import Data.Monoid
import Data.Ord
import Numeric
import Numeric.Natural
import Text.ParserCombinators.ReadP
import Text.Read (readEither, readMaybe)

numbers :: [String]
numbers =
  [ "", "12", " ( ( -7) ) ", "- 3", "-(3)", "--3", "+3", "(3", "3)", "0x1F", "0O17", "0x", "0o8", "1.0", "1e2", "1.", "1e+"
  , "1 2", "007", "12a", "9223372036854775808", "123456789012345678901234567890123", "NaN", "-Infinity", "1e-400", "1e400"
  ]

tokens :: String -> [String]
tokens text = case lex text of
  [(token, rest)] | not (null token) -> token : tokens rest
  _ -> []

main :: IO ()
main = do
  print (map readMaybe numbers :: [Maybe Int])
  print (map readMaybe numbers :: [Maybe Integer])
  print (map readMaybe numbers :: [Maybe Natural])
  print (map readMaybe numbers :: [Maybe Double])
  print (map reads numbers :: [[(Int, String)]])
  print (tokens "f x' = \\y -> (a,b) `div` 1.5e-3 .. 'c' \"s\\\"\" <$> _z M.x [0x1f] {;} λ→")
  print (map readMaybe ["'a'", "'\\n'", "'\\SOH'", "'\\SO'", "'\\^A'", "'\\x41'", "'\\1114112'", "'''", "''"] :: [Maybe Char])
  print (map readMaybe ["\"a\\&b\\  \\c\\1234\\&5\"", "['a','b']", "(\"\")", "\"a"] :: [Maybe String])
  print (read (show ['\0' .. '\200']) == ['\0' .. '\200'], "\SO\&H\200\&1\DEL\t")
  print (read " [ (1,Just (-2), Left ()) , (3 , Nothing,Right [True]) ]" :: [(Int, Maybe Int, Either () [Bool])])
  print (readEither "Just -1" :: Either String (Maybe Int), read "3 % 6" :: Rational)
  print (read "(Down 1, Identity LT, Sum {getSum = -1})" :: (Down Int, Identity Ordering, Sum Int))
  print (readHex "fFx" :: [(Int, String)], readSigned readFloat "(-1.5e1)!" :: [(Double, String)])
  print (lexLitChar "\\SOH1", readLitChar "\\10\\&1", lexDigits "12a")
  print (readP_to_S (sepBy (munch1 isDigit) (char ',')) "1,23,4")
  print (readP_to_S (gather (many (char 'a')) <++ return ("none", "")) "aab")
  print (readP_to_S (chainl1 (readS_to_P reads) ((-) <$ char '_')) "9 _2 _3" :: [(Int, String)])
  print (readP_to_S (manyTill get (string "--") +++ string "a") "ab--c--")
