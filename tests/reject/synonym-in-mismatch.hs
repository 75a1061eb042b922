-- exit: 1
-- stderr: synonym-in-mismatch.hs:9:
-- stderr: expected `Name`, but found `Age`
-- The message uses the user's own names.
type Name = String
type Age = Int

rename :: Age -> Name
rename age = age

main :: IO ()
main = putStrLn "must not run"
