-- stderr: bad-escape.hs:3:20
-- stderr: not an escape sequence
main = putStrLn "C:\path"
