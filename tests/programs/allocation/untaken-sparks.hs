-- args: 30
-- max-allocated-mb: 1
-- skip: stress unoptimised
-- A spark that nobody takes makes no thunk.
import Control.Parallel
import System.Environment

calls :: Int -> Int
calls n
  | n < 2 = 1
  | otherwise = let a = calls (n - 1); b = calls (n - 2) in a `par` (b `pseq` a + b + 1)

main = getArgs >>= print . calls . read . head
