-- max-rss-mb: 200
-- skip: stress unoptimised
-- One line of five million characters is consumed as it is made.
import Data.List (foldl')

main :: IO ()
main = mapM_ (print . foldl' (\count _ -> count + 1) (0 :: Int)) (lines (replicate 5000000 'x' ++ "\nend"))
