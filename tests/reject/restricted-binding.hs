-- exit: 1
-- stderr: restricted-binding.hs:8:
-- stderr: type mismatch
-- With no signature and no parameters, the binding has one type.
display = show

main :: IO ()
main = putStrLn (display 'a' ++ display True)
