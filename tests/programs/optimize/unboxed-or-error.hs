-- A function that returns its number in a register may also end by evaluating an error.
import Control.Exception

refusal :: a
refusal = throw Overflow
{-# NOINLINE refusal #-}

halve, double :: Int -> Double -> Double
halve n x = case n of { 0 -> x `seq` refusal; _ -> x / 2 }
{-# NOINLINE halve #-}
double n x = case n of { 0 -> x * 2; _ -> x `seq` refusal }
{-# NOINLINE double #-}

main :: IO ()
main = mapM_ attempt [halve 0 3, halve 1 3, double 0 3, double 1 3]
  where
    attempt x = try (evaluate x) >>= either (\problem -> print (problem :: ArithException)) print
