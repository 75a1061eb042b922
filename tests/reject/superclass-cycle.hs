-- exit: 1
-- stderr: superclass-cycle.hs:6:
-- stderr: own superclass
-- The hierarchy has no top.
class Second a => First a
class First a => Second a

main :: IO ()
main = putStrLn "must not run"
