-- Each operation of Data.Set, on seeded inputs. A line is the operation's name and a hash of its results.
import Data.Char (ord)
import Data.List (foldl', nub, sort, sortOn)
import qualified Data.Set as M

-- Small keys that often collide, and some at the ends of the range.
keysFrom :: Int -> [Int]
keysFrom = map pick . tail . iterate (\s -> s * 48271 `mod` 2147483647)
  where
    pick s = case s `mod` 16 of
      0 -> minBound + s `mod` 3
      1 -> maxBound - s `mod` 3
      2 -> s `mod` 5000 - 2500
      _ -> s `div` 16 `mod` 90 - 25

check :: Show r => String -> (Int -> M.Set Int -> M.Set Int -> r) -> IO ()
check name operation = putStrLn (name ++ " " ++ show (foldl' mix 0 (concatMap (show . run) samples)))
  where
    run (key, a, b) = operation key a b
    mix hash c = (hash * 31 + ord c) `mod` 1000000007

samples :: [(Int, M.Set Int, M.Set Int)]
samples = [(keysFrom seed !! 3, build seed m, build (seed + 1) n) | (seed, (m, n)) <- zip [7, 1007 ..] sizes]
  where
    sizes = [(0, 0), (0, 3), (4, 0), (1, 9), (9, 1), (12, 14), (25, 6), (5, 25)]
    build seed count = M.fromList (take count (keysFrom seed))

main :: IO ()
main = do
  check "null" $ \_ a _ -> M.null a
  check "size" $ \_ a _ -> M.size a
  check "member" $ \k a b -> (M.member k a, M.notMember k b)
  check "neighbours" $ \k a _ -> [f key a | f <- [M.lookupLT, M.lookupLE, M.lookupGT, M.lookupGE], key <- [k, 0, minBound, maxBound]]
  check "delete" $ \k a _ -> M.delete k a
  check "union" $ \_ a b -> (M.union a b, M.unions [b, a], a <> b)
  check "difference" $ \_ a b -> (M.difference a b, b M.\\ a)
  check "intersection" $ \_ a b -> (M.intersection a b, M.disjoint a b)
  check "split" $ \k a _ -> M.split k a
  check "views" $ \_ a _ -> (M.minView a, M.maxView a, M.deleteMin a, M.deleteMax a)
  check "folds" $ \_ a _ -> (M.foldr (-) 0 a, M.foldl (-) 0 a, M.foldr' (-) 0 a, M.foldl' (-) 0 a)
  check "lists" $ \_ a _ -> (M.elems a, M.toList a, M.toDescList a)
  check "filter" $ \_ a _ -> (M.filter even a, M.partition odd a)
  check "order" $ \_ a b -> (a == b, compare a b, read (show a) == a)
  check "splitRoot" $ \_ a _ -> M.unions (M.splitRoot a)
  check "insert" $ \k a _ -> M.insert k a
  check "alterF" $ \k a _ -> M.alterF (const [False, True]) k a
  check "subset" $ \_ a b -> (M.isSubsetOf a b, M.isSubsetOf (M.filter even a) a, M.isProperSubsetOf a a)
  check "splitMember" $ \k a _ -> M.splitMember k a
  check "map" $ \_ a _ -> M.map (`div` 7) a
  check "fromAscList" $ \_ a b -> M.fromAscList (sort (M.toList a ++ M.toList b))
  check "fromDistinctAscList" $ \_ a _ -> M.fromDistinctAscList (sort (nub (M.toList a)))
  check "ends" $ \_ a _ -> [(M.findMin a, M.findMax a, M.deleteFindMin a) | not (M.null a)]
  check "fromList" $ \_ a _ -> M.fromList (sortOn (`mod` 5) (M.toList a))
  check "index" $ \k a _ -> (M.lookupIndex k a, [M.elemAt i a | i <- [0, 3 .. M.size a - 1]], [M.deleteAt 0 a | not (M.null a)])
  check "splitAt" $ \_ a _ -> [M.splitAt n a | n <- [-1, 0, 3, 99]]
  check "antitone" $ \k a _ -> (M.takeWhileAntitone (< k) a, M.dropWhileAntitone (< k) a, M.spanAntitone (< 0) a)
  check "valid" $ \k a b -> all M.valid [M.union a b, M.difference a b, M.intersection a b, M.filter even a, M.delete k a, M.drop 3 a]
  check "descending" $ \_ a _ -> M.fromDescList (M.toDescList a >>= replicate 2)
  check "foldable" $ \k a _ -> (sum a, length a, foldMap show a, elem k a)
  check "products" $ \_ a b -> (M.powerSet (M.take 4 a), M.cartesianProduct (M.take 3 a) (M.take 2 b), M.disjointUnion a b)
