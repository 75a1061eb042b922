-- Strictness analysis and speculation evaluate nothing that could fail, and keep effects in order.
import Control.Exception
import Control.Monad (forM_, when)
import Data.IORef

choose :: Bool -> Int -> Int -> Int
choose wanted a b = if wanted then a + 1 else b - 1
{-# NOINLINE choose #-}

firstOnly :: Int -> (Int, Int) -> Int
firstOnly 0 (a, _) = a
firstOnly n (a, b) = firstOnly (n - 1) (a + 1, b + 1)

lazyPair :: Int -> (Int, Int)
lazyPair 0 = (1, undefined)
lazyPair n = case lazyPair (n - 1) of (a, b) -> (a + 1, b + 1)

guardedDivision :: Int -> Int -> [Int]
guardedDivision !a !b = let q = a `quot` b in [q | b /= 0] ++ [q + 1 | b > 0]
{-# NOINLINE guardedDivision #-}

reportThenUse :: Int -> IO ()
reportThenUse n = putStrLn "before" >> (n `seq` putStrLn "after")
{-# NOINLINE reportThenUse #-}

throwOrUse :: Bool -> Int -> IO Int
throwOrUse stop n = when stop (throwIO Overflow) >> (pure $! n + 1)
{-# NOINLINE throwOrUse #-}

lazyResult :: IORef Int -> Int -> IO Int
lazyResult counter n = modifyIORef counter (+ 1) >> pure (100 `div` n)
{-# NOINLINE lazyResult #-}

main :: IO ()
main = do
  print (choose True 1 undefined, choose False undefined 1)
  print (firstOnly 5 (1, undefined), fst (lazyPair 5))
  print (map (guardedDivision 7) [0, 2])
  reportThenUse (throw Underflow) `catch` \e -> print (e :: ArithException)
  try (throwOrUse True undefined) >>= \result -> print (result :: Either ArithException Int)
  counter <- newIORef 0
  forM_ [0, 1, 0] (lazyResult counter)
  readIORef counter >>= print
  print (length [undefined, undefined :: Int], let (a, b) = (1 : b, 2 : a) in take 5 (a :: [Int]))
