{-# LANGUAGE BinaryLiterals, HexFloatLiterals, NumericUnderscores #-}
import qualified Data.List as Data.L

infixr 5 -->, |--
a --> b = a - b --- a comment
a |-- b = a * b {- nested {- comment -} -}

main :: IO ()
main = do
  print (0xFF, 0o17, 0b101, 1_000_000, 0x_ffff_ffff_ffff_ffff_ffff, 007)
  print (1e3, 1.5e-2, 6.022_140e+23, 0x1.8p1, 0x0.1p-4, toRational (0.1 :: Float), 1.25e2 :: Rational)
  print ("\SOH\SO\&H\^A\DEL\1234\&5\x41\o101\"\\", '\'', '"', '\n', "a\
        \b", '\1114111', fromEnum '\55296')
  print (9 --> 2 |-- 3, [1..3], [False ..], (Data.L.sort . Data.L.nub) "banana" Data.L.\\ "b")
  let x' = 1; _y = 2; αβ = 3; a ∘ b = a + b
  print (x' ∘ _y ∘ αβ, (subtract 1) 5, (- 5), (`div` 2) 9, (2 ^) 3)
