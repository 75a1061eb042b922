-- exit: 1
-- stderr: number-for-text.hs:6:
-- stderr: expected `String`, but found a number
-- A literal is not blamed on a missing instance alone.
main :: IO ()
main = putStrLn 42
