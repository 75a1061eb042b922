-- flags: --max-heap 16M
-- skip: stress
-- A long list that a function or loop makes again and again may be shared, but is never kept whole.
import Control.Monad (forM_)
import Data.List (foldl')

countFrom :: Int -> Int -> [Int]
countFrom low high = if low > high then [] else low : countFrom (low + 1) high
{-# NOINLINE countFrom #-}

digest :: Int -> Int
digest factor = foldl' (\total n -> (total * factor + n) `rem` 1000003) 0 (countFrom 1 1000000)
{-# NOINLINE digest #-}

main :: IO ()
main = do
  mapM_ (print . digest) [2, 3, 5, 7]
  let size = 1000000 + digest 1 `rem` 2
  forM_ [1 .. 4] $ \divisor -> print (length (filter ((== 0) . (`rem` divisor)) (countFrom 1 size)))
