-- exit: 1
-- stderr: typed-hole.hs:6:
-- stderr: String -> Int
-- The message says what would fit.
count :: [[Char]] -> [Int]
count = map _

main :: IO ()
main = putStrLn "must not run"
