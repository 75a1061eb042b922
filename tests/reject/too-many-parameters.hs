-- exit: 1
-- stderr: too-many-parameters.hs:6:
-- stderr: defined with 2 parameters
-- The signature has one arrow.
double :: Int -> Int
double x y = x + y

main :: IO ()
main = putStrLn "must not run"
