-- verdict: nondeterministic
-- outcomes: 6
-- Nobody waits for the child, so it prints none, one or both of its lines, before or after the main thread's.
-- That is m, am, ma, abm, amb and mab.
import Control.Concurrent

main = forkIO (putStrLn "a" >> putStrLn "b") >> putStrLn "m"
