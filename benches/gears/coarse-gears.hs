-- Two stages of sixteen gears that only compute. Compare -j1 with -j2.
import Control.Gear
import Control.Monad

collatz :: Int -> Int
collatz = go 0
  where
    go !steps 1 = steps
    go steps n = go (steps + 1) (if even n then n `quot` 2 else 3 * n + 1)

stage :: Inputs Int -> Flow (Gear Int)
stage start = do
  parts <- forM [0 .. 15] $ \i ->
    gear "part" ((\from -> maximum (map collatz [from + i, from + i + 16 .. from + 2000000])) <$> start)
  gear "longest" (maximum <$> traverse use parts)

main :: IO ()
main = runFlow mempty (stage (pure 1) >>= stage . use) >>= print
