-- exit: 1
-- stderr: derive-function-field.hs:5:
-- stderr: deriving `Eq`
-- Functions cannot be compared.
data Handler = Handler (Int -> Int) deriving Eq

main :: IO ()
main = putStrLn "must not run"
