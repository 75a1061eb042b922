-- args: 1000000
-- flags: --max-heap 16M
-- skip: stress
-- Mutual tail calls, tail calls to unknown functions and a long monadic loop use no stack.
{-# LANGUAGE BangPatterns #-}
import Control.Monad.State.Strict
import System.Environment (getArgs)

-- The three take different numbers of arguments.
ping :: Int -> Int -> Int
ping 0 !acc = acc
ping n !acc = pong (n - 1) acc n 3

pong :: Int -> Int -> Int -> Int -> Int
pong 0 !acc _ _ = acc
pong n !acc !a !b = pang (n - 1) acc a b (a + b) (a - b) 1 2 3 4

pang :: Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int
pang 0 !acc _ _ _ _ _ _ _ _ = acc
pang n !acc a b c d e f g h = ping (n - 1) (acc + a * b - c + d + e * f - g * h)

newtype Machine = Machine (Machine -> Int -> Int -> Int)

adder :: Int -> Machine
adder k = self
  where
    self = Machine $ \(Machine other) n !acc -> if n == 0 then acc else other self (n - 1) (acc + k)
{-# NOINLINE adder #-}

countDown :: Int -> StateT Int IO ()
countDown 0 = pure ()
countDown n = do
  modify' (+ n)
  when (n `rem` 25000000 == 0) (get >>= lift . print)
  countDown (n - 1)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (ping n 0)
  let Machine start = adder 2
  print (start (adder 5) (n `div` 2) 0)
  execStateT (countDown n) 0 >>= print
