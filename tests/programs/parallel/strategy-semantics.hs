-- How much each strategy evaluates. A dot is a value that stayed untouched, and ! one that was evaluated.
import Control.DeepSeq (force, rnf)
import Control.Exception (ErrorCall, evaluate, try)
import Control.Parallel.Strategies
import qualified Control.Seq as Seq
import qualified Data.Map as Map

report :: a -> [Strategy a] -> IO ()
report value strategies = mapM (try . evaluate . using value) strategies >>= putStrLn . map (either failed (const '.'))
  where
    failed :: ErrorCall -> Char
    failed _ = '!'

main :: IO ()
main = do
  let bad = error "evaluated" :: Int
  report [1, bad, 3] [r0, rseq, rdeepseq, evalList r0, evalList rseq, parList rseq, parListChunk 2 rdeepseq]
  report [1, bad, 3] [evalListN 1 rseq, evalListN 2 rseq, evalListNth 2 rseq, evalListNth 1 rseq, parListNth 1 rseq]
  report [1, bad, 3] [evalBuffer 1 rseq, evalBuffer 2 rseq, parBuffer 2 rseq, evalSeq (Seq.seqListN 2 Seq.rseq)]
  report (1 :: Int, [bad]) [evalTuple2 rseq rseq, evalTuple2 r0 rdeepseq, parTuple2 r0 rdeepseq, rparWith rdeepseq]
  report (Map.singleton 'k' bad) [rseq, rdeepseq, evalTraversable rseq, parTraversable rseq]
  print (runEval (rpar bad >> rparWith r0 bad >> pure "sparks keep their errors"))
  print (take 5 (map (* 2) [1 :: Int ..] `using` parBuffer 3 rseq))
  print (parMap rdeepseq show [1 :: Int .. 5], (sum $|| parList rseq) [1 :: Int .. 9], rnf (force (Just "deep")))
  print ([1 :: Int .. 7] `using` parListSplitAt 3 rdeepseq (parListChunk 2 rseq))
