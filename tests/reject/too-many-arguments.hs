-- exit: 1
-- stderr: too-many-arguments.hs:6:
-- stderr: `not` is applied to too many arguments
-- The function takes one.
main :: IO ()
main = print (not True False)
