-- A million small gears, in the shape that the argument names. small-asyncs.hs is the same work for GHC.
import Control.Gear
import Control.Monad
import System.Environment

count :: Int
count = 1000000

shape :: String -> Flow (Gear Int)
shape "chain" = gear "start" (pure 0) >>= \start ->
  foldM (\before i -> gear "add" ((+ i) <$> use before)) start [1 .. count]
shape "loop" = gear "start" (pure 0) >>= loop 1
  where
    loop i total =
      if i > count then pure total else goto ((\n -> gear "add" (pure (n + i)) >>= loop (i + 1)) <$> use total)
shape _ = mapM (gear "leaf" . pure) [1 .. count] >>= \leaves -> gear "sum" (sum <$> traverse use leaves)

main :: IO ()
main = getArgs >>= runFlow mempty . shape . concat >>= print
