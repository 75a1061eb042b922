-- verdict: incomplete
import Control.Concurrent
import Control.Monad

main = forkIO (putStrLn "started") >> forever (threadDelay 1000000)
