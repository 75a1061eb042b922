-- exit: 1
-- stderr: main-not-io.hs:6:
-- stderr: IO
-- The entry point must be an action.
main :: Int
main = 3
