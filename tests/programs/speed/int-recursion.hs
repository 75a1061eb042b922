-- args: 4 4 2000
-- max-allocated-mb: 0.1
-- bench-args: 10 10 500000
-- Plain recursion on Int: Takeuchi, Ackermann and Collatz chains.
import System.Environment (getArgs)

tak :: Int -> Int -> Int -> Int
tak x y z
  | y < x = tak (tak (x - 1) y z) (tak (y - 1) z x) (tak (z - 1) x y)
  | otherwise = z

ackermann :: Int -> Int -> Int
ackermann 0 n = n + 1
ackermann m 0 = ackermann (m - 1) 1
ackermann m n = ackermann (m - 1) (ackermann m (n - 1))

collatz :: Int -> Int
collatz 1 = 0
collatz n
  | even n = 1 + collatz (n `div` 2)
  | otherwise = 1 + collatz (3 * n + 1)

longestChain :: Int -> (Int, Int)
longestChain limit = go 1 0 1
  where
    go start best n
      | n > limit = (start, best)
      | steps > best = go n steps (n + 1)
      | otherwise = go start best (n + 1)
      where
        steps = collatz n

main :: IO ()
main = do
  [t, a, limit] <- map read <$> getArgs
  putStrLn ("tak " ++ show (tak (3 * t) (2 * t) t))
  putStrLn ("ackermann " ++ show (ackermann 3 a))
  putStrLn ("collatz " ++ show (longestChain limit))
