-- args: 28
-- max-allocated-mb: 1
-- skip: stress unoptimised
-- Strict arguments, records and constructed results are passed in pieces.
import System.Environment

data Tally = Tally !Int !Double

tally :: Int -> Tally
tally n
  | n < 2 = Tally 1 0.5
  | otherwise = case (tally (n - 1), tally (n - 2)) of (Tally a x, Tally b y) -> Tally (a + b) (x + y)

main = do
  [n] <- map read <$> getArgs
  case tally n of Tally count weight -> print (count, weight)
