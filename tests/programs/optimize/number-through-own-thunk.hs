-- A function that returns its number in a register is called from a thunk that it makes.
choose :: Int -> Int -> Int
choose a b = if a > 100 then a else b
{-# NOINLINE choose #-}

whole :: Int -> Int
whole 0 = 1
whole n = 1 + choose n (let r = if even n then whole (n - 1) else n in r * r + r * 3 + r `quot` 7 + n * r)

main :: IO ()
main = print (whole 4)
