-- exit: 1
-- stderr: strict-field-missing.hs:8:
-- stderr: strict field `size`
-- A strict field cannot be left undefined.
data Box = Box {size :: !Int, label :: String}

box :: Box
box = Box {label = "x"}

main :: IO ()
main = putStrLn "must not run"
