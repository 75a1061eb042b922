-- args: 20000003
-- max-rss-mb: 150
-- skip: stress unoptimised
-- Each vector in this pipeline would take 160 MB.
import qualified Data.Vector.Parallel as P
import System.Environment (getArgs)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (P.fold (+) 0 (P.zipWith (-) (P.map (* 3) (P.generate n id)) (P.generate (n + 1) (+ 1))))
