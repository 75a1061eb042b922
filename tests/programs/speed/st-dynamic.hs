{-# LANGUAGE FlexibleContexts #-}
-- args: 60 40 1000
-- max-allocated-mb: 0.2
-- bench-args: 4000 1000 100000
-- Dynamic programming in STUArray loops: edit distance, knapsack and coin change.
import Control.Monad (forM_, when)
import Control.Monad.ST
import Data.Array.ST
import Data.Array.Unboxed
import Data.Int (Int32)
import System.Environment (getArgs)

randoms :: Int -> [Int]
randoms = map (`div` 65536) . tail . iterate (\s -> (s * 1103515245 + 12345) `mod` 2147483648)

editTable :: UArray Int Char -> UArray Int Char -> UArray (Int, Int) Int32
editTable xs ys = runSTUArray $ do
  let (m, n) = (snd (bounds xs), snd (bounds ys))
  table <- newArray ((0, 0), (m, n)) 0
  forM_ [0 .. m] $ \i -> writeArray table (i, 0) (fromIntegral i)
  forM_ [0 .. n] $ \j -> writeArray table (0, j) (fromIntegral j)
  forM_ [1 .. m] $ \i -> forM_ [1 .. n] $ \j -> do
    above <- readArray table (i - 1, j)
    left <- readArray table (i, j - 1)
    corner <- readArray table (i - 1, j - 1)
    writeArray table (i, j) (min (1 + min above left) (if xs ! i == ys ! j then corner else corner + 1))
  pure table

knapsack :: Int -> [(Int, Int)] -> Int
knapsack capacity items = runST $ do
  best <- newArray (0, capacity) 0 :: ST s (STUArray s Int Int)
  forM_ items $ \(weight, worth) -> forM_ [capacity, capacity - 1 .. weight] $ \room -> do
    without <- readArray best room
    with <- (+ worth) <$> readArray best (room - weight)
    when (with > without) (writeArray best room with)
  readArray best capacity

changeWays :: Int -> [Int] -> UArray Int Int
changeWays total coins = runSTUArray $ do
  ways <- newArray (0, total) 0
  writeArray ways 0 1
  forM_ coins $ \coin -> forM_ [coin .. total] $ \amount -> do
    combined <- (+) <$> readArray ways amount <*> readArray ways (amount - coin)
    writeArray ways amount (combined `rem` 1000000007)
  pure ways

main :: IO ()
main = do
  [len, itemCount, capacity] <- map read <$> getArgs
  let strand seed = listArray (1, len) ["ACGT" !! (r `mod` 4) | r <- randoms seed]
      items = take itemCount [(1 + w `mod` 900, v `mod` 1000) | (w, v) <- zip (randoms 3) (randoms 4)]
  print (editTable (strand 1) (strand 2) ! (len, len))
  print (knapsack capacity items)
  print (changeWays capacity [1, 4 .. itemCount] ! capacity)
