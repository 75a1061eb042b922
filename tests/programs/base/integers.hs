-- Integer arithmetic around the edges of a word and of each limb, with the results of each operation summed.
import Data.Bits
import Data.List (foldl')
import System.Environment (getArgs)

edges :: Int -> [Integer]
edges count = take count [sign * (2 ^ power + offset) | power <- powers, offset <- [-1, 0], sign <- [1, -1]]
  where powers = [0, 63, 64, 128, 1, 32, 62, 127, 191, 700, 2000, 4096] :: [Int]

checksum :: [Integer] -> Integer
checksum = foldl' (\total n -> (total * 1000003 + n) `mod` 170141183460469231731687303715884105727) 0

main :: IO ()
main = do
  count <- foldr (const . read) 16 <$> getArgs
  let values = edges count ++ [3 ^ (50 :: Int), -(7 ^ (100 :: Int))]
      pairs = [(a, b) | a <- values, b <- values]
      report name f = putStrLn (name ++ " " ++ show (checksum (map (uncurry f) pairs)))
      dividing f a b = if b == 0 then 0 else f a b
      places b = fromInteger (b `mod` 131)
      truth = toInteger . fromEnum
  report "+" (+)
  report "-" (-)
  report "*" (*)
  mapM_ (\(name, f) -> report name (dividing f)) [("quot", quot), ("rem", rem), ("div", div), ("mod", mod)]
  report "quotRem" (dividing (\a -> uncurry (-) . quotRem a))
  report "divMod" (dividing (\a -> uncurry (-) . divMod a))
  report "gcd" gcd
  report "lcm" lcm
  report "compare" (\a b -> truth (a < b) + 2 * truth (a == b) + 4 * toInteger (fromEnum (compare a b)))
  report "bits" (\a b -> (a .&. b) + 3 * (a .|. b) + 5 * xor a b + complement a)
  report "shifts" (\a b -> shiftL a (places b) + 3 * shiftR a (places b) + truth (testBit a (places b)))
  report "unary" (\a b -> negate a + abs (a - b) + signum b + toInteger (popCount a))
  report "narrow" (\a b -> toInteger (fromInteger a :: Int) + toInteger (fromInteger b :: Word))
  print (all (\a -> read (show a) == a) values, Just (last values))
