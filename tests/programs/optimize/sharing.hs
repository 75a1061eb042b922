-- Inlining and eta-expansion repeat no shared work. A counter shows how often the work is done.
import Control.Monad (forM_, replicateM_)
import Data.IORef
import System.IO.Unsafe (unsafePerformIO)

counter :: IORef Int
counter = unsafePerformIO (newIORef 0)
{-# NOINLINE counter #-}

counted :: Int -> Int
counted n = unsafePerformIO (modifyIORef counter (+ 1) >> pure n)
{-# NOINLINE counted #-}

adder :: Int -> Int -> Int
adder n = let costly = counted n in (+ costly)

report :: Show a => a -> IO ()
report value = do
  print value
  readIORef counter >>= print
  writeIORef counter 0

main :: IO ()
main = do
  report (map (adder 1) [1 .. 5])
  report (let costly = counted 2 in sum [costly * i | i <- [1 .. 5]])
  report (let items = map counted [1 .. 5] in (sum items, length items, maximum items))
  let shown = counted 3
  replicateM_ 3 (print shown)
  report ()
  let action = if counted 4 > 0 then putStrLn "yes" else putStrLn "no"
  forM_ "abc" (const action)
  report ()
