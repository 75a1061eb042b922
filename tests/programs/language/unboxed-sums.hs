{-# LANGUAGE DeriveLift, LinearTypes, MagicHash, TemplateHaskellQuotes, UnboxedSums, UnboxedTuples #-}
-- What libraries write for speed or for Template Haskell's sake.
import GHC.Exts
import Language.Haskell.TH.Syntax (Lift (..))

search :: Int -> [(Int, v)] -> (# (# #) | v #)
search _ [] = (# (# #) | #)
search key ((k, v) : rest) = if k == key then (# | v #) else search key rest

classify :: Int -> (# Int# | Double# | String #)
classify (I# n) | isTrue# (n <# 0#) = (# n | | #) | isTrue# (n ># 0#) = (# | int2Double# n | #) | otherwise = (# | | "zero" #)
{-# NOINLINE classify #-}

describe :: Int -> String
describe n = case classify n of
  (# i | | #) -> show (I# i)
  (# | d | #) -> show (D# d)
  (# | | s #) -> s

swap :: (a, b) %1 -> (b, a)
swap (a, b) = (b, a)

data Pair = Pair Int [Bool] deriving (Lift, Show)
newtype Name = Name String
instance Lift Name where
  lift (Name s) = [| Name s |]
  liftTyped (Name s) = [|| Name s ||]

-- The argument has another shape in each branch.
untyped :: Bool -> Any -> String
untyped isPair x = if isPair then case unsafeCoerce# x of Pair n _ -> show (n + 1) else case unsafeCoerce# x of D# d -> show (D# (d +## 1.0##))

main :: IO ()
main = do
  print [case search key [(1, 'a'), (2, 'b')] of { (# _ | #) -> '-'; (# | v #) -> v } | key <- [2, 3]]
  print (map describe [-2, 0, 2], swap (Pair 1 [], 'x'))
  print [untyped isPair x | (isPair, x) <- zip (cycle [True, False]) [unsafeCoerce# (Pair 1 []), unsafeCoerce# (2.5 :: Double)]]
