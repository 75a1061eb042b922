-- Seeded documents take the same layouts as under GHC, in each mode.
import Control.Monad (forM_, replicateM)
import Control.Monad.State (State, evalState, state)
import Text.PrettyPrint
import Prelude hiding ((<>))

below :: Int -> State Int Int
below limit = state (\seed -> (seed `div` 3 `mod` limit, seed * 48271 `mod` 2147483647))

document :: Int -> State Int Doc
document 0 = (\size -> if size == 0 then empty else text (take size "abcdefg")) <$> below 6
document depth = do
  combine <- (combinators !!) <$> below (length combinators)
  indentation <- below 12
  parts <- below 3 >>= \count -> replicateM (count + 2) (document (depth - 1))
  pure (nest (max 0 (indentation - 6)) (combine parts))
  where
    combinators = [sep, cat, fsep, fcat, hsep, vcat, foldl ($+$) empty, foldl (<>) empty, sep . punctuate comma]

main :: IO ()
main = forM_ [1 .. 8] $ \seed -> do
  let doc = evalState (document 3) (seed * 7919)
  forM_ [Style PageMode 20 1, Style PageMode 50 1.5, Style ZigZagMode 30 2, Style LeftMode 9 1, Style OneLineMode 9 1] $
    \how -> print (renderStyle how doc)
