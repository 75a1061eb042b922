-- Strict maps evaluate the values that they store, and lazy maps do not.
import Control.Exception (ErrorCall, evaluate, try)
import qualified Data.IntMap.Lazy as LazyInt
import qualified Data.IntMap.Strict as StrictInt
import qualified Data.Map.Lazy as Lazy
import qualified Data.Map.Merge.Lazy as LazyMerge
import qualified Data.Map.Merge.Strict as StrictMerge
import qualified Data.Map.Strict as Strict

report :: [a] -> IO ()
report maps = mapM (try . evaluate) maps >>= putStrLn . map (either failed (const '.'))
  where
    failed :: ErrorCall -> Char
    failed _ = '!'

main :: IO ()
main = do
  let bad = error "evaluated" :: Int
      m = Lazy.fromList [(1 :: Int, 1), (2, 2)]
      n = LazyInt.fromList [(1, 1), (2, 2)]
      keep = LazyMerge.preserveMissing
  report [Lazy.insert 3 bad m, Lazy.insertWith (+) 1 bad m, Lazy.map (+ bad) m, Lazy.fromList [(1, bad)]]
  report [Strict.insert 3 bad m, Strict.insertWith (+) 1 bad m, Strict.map (+ bad) m, Strict.fromList [(1, bad)]]
  report [Lazy.adjust (+ bad) 1 m, Lazy.alter (const (Just bad)) 1 m, Lazy.unionWith (\_ _ -> bad) m m]
  report [Strict.adjust (+ bad) 1 m, Strict.alter (const (Just bad)) 1 m, Strict.unionWith (\_ _ -> bad) m m]
  report [Strict.adjust (+ bad) 9 m, Strict.insertWith (\_ old -> old) 1 bad m, fmap (+ bad) m]
  report [LazyInt.insert 3 bad n, LazyInt.map (+ bad) n, LazyInt.unionWith (\_ _ -> bad) n n]
  report [StrictInt.insert 3 bad n, StrictInt.map (+ bad) n, StrictInt.unionWith (\_ _ -> bad) n n]
  report [LazyMerge.merge keep keep (LazyMerge.zipWithMatched (\_ _ _ -> bad)) m m]
  report [StrictMerge.merge keep keep (StrictMerge.zipWithMatched (\_ _ _ -> bad)) m m]
  print (LazyMerge.merge LazyMerge.dropMissing (LazyMerge.mapMissing (*)) (LazyMerge.zipWithMatched (const (+))) m
    (Lazy.fromList [(2, 20), (3, 30)]))
