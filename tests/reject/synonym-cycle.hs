-- exit: 1
-- stderr: synonym-cycle.hs:5:
-- stderr: in terms of itself
-- A synonym cannot be recursive.
type Tree = [Tree]

main :: IO ()
main = putStrLn "must not run"
