-- args: 6 100
-- bench-args: 48 1000000
-- Speculation with rpar and rseq: of the sparks that are never needed, some throw and one never ends.
import Control.Monad (forM)
import Control.Parallel (par)
import Control.Parallel.Strategies (rpar, rseq, runEval)
import Data.List (foldl')
import System.Environment (getArgs)

digitPowerSum :: Int -> Int
digitPowerSum 0 = 0
digitPowerSum n = let (rest, d) = n `quotRem` 10 in d * d * d + digitPowerSum rest

survey :: Int -> Int -> Int
survey width block = foldl' (\total n -> total + digitPowerSum n `rem` 7) 0 [block * width .. (block + 1) * width - 1]

fallback :: Int -> Int -> Int
fallback width block
  | block `mod` 4 == 0 = error ("no fallback for block " ++ show block)
  | otherwise = width `div` (block `mod` 2)

-- Each block's fallback is sparked in case its survey comes out negative. None does.
surveyAll :: Int -> [Int] -> [Int]
surveyAll width blocks = runEval $ do
  attempts <- forM blocks $ \block -> (,) <$> rpar (survey width block) <*> rpar (fallback width block)
  forM (reverse attempts) $ \(result, spare) -> rseq (if result < 0 then spare else result)

-- Looks for a square that is twice another square; there is none.
rationalRoot :: Integer -> Integer -> (Integer, Integer)
rationalRoot p q = case compare (p * p) (2 * q * q) of
  LT -> rationalRoot (p + 1) q
  GT -> rationalRoot p (q + 1)
  EQ -> (p, q)

main :: IO ()
main = do
  [blocks, width] <- map read <$> getArgs
  let totals = surveyAll width [0 .. blocks - 1]
      root = rationalRoot (toInteger blocks) 1
  print (sum totals, maximum totals)
  let recheck = survey width blocks
  putStrLn (root `par` if recheck < 0 then show root else "recheck " ++ show recheck)
