-- A lambda that is returned from inside another returned lambda is a closure of its own.
staged :: Int -> Int -> Int -> Int
staged a
  | expensive a > 0 = \b -> if expensive (a + b) > 0 then \c -> a * 100 + b * 10 + c else const b
  | otherwise = (-)
{-# NOINLINE staged #-}

expensive :: Int -> Int
expensive n = if n <= 0 then 0 else 1 + expensive (n - 1)

main :: IO ()
main = print [g c | f <- map staged [0, 1], g <- map f [-5, 2], c <- [3, 4]]
