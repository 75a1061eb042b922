-- exit: 1
-- stderr: dependency-conflict.hs:8:
-- stderr: disagree
-- One argument is said to determine the other.
{-# LANGUAGE FunctionalDependencies #-}
class Convert a b | a -> b
instance Convert Int Bool
instance Convert Int Char

main :: IO ()
main = putStrLn "must not run"
