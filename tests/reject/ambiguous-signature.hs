-- exit: 1
-- stderr: ambiguous-signature.hs:5:
-- stderr: ambiguous
-- No call could say which instance is meant.
width :: Show a => Int
width = 3

main :: IO ()
main = putStrLn "must not run"
