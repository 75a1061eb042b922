-- Each operation of Data.IntMap, on seeded inputs. A line is the operation's name and a hash of its results.
import Data.Char (ord)
import Data.List (foldl', nub, sort, sortOn)
import qualified Data.IntMap as M

-- Small keys that often collide, and some at the ends of the range.
keysFrom :: Int -> [Int]
keysFrom = map pick . tail . iterate (\s -> s * 48271 `mod` 2147483647)
  where
    pick s = case s `mod` 16 of
      0 -> minBound + s `mod` 3
      1 -> maxBound - s `mod` 3
      2 -> s `mod` 5000 - 2500
      _ -> s `div` 16 `mod` 90 - 25

check :: Show r => String -> (Int -> M.IntMap Int -> M.IntMap Int -> r) -> IO ()
check name operation = putStrLn (name ++ " " ++ show (foldl' mix 0 (concatMap (show . run) samples)))
  where
    run (key, a, b) = operation key a b
    mix hash c = (hash * 31 + ord c) `mod` 1000000007

samples :: [(Int, M.IntMap Int, M.IntMap Int)]
samples = [(keysFrom seed !! 3, build seed m, build (seed + 1) n) | (seed, (m, n)) <- zip [7, 1007 ..] sizes]
  where
    sizes = [(0, 0), (0, 3), (4, 0), (1, 9), (9, 1), (12, 14), (25, 6), (5, 25)]
    build seed count = M.fromList (zip (take count (keysFrom seed)) [1 ..])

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
  check "lookup" $ \k a b -> (M.lookup k a, b M.!? k, M.findWithDefault 9 k a)
  check "insert" $ \k a _ -> (M.insert k 1 a, M.insertWith (-) k 1 a, M.insertLookupWithKey mixed k 1 a)
  check "adjust" $ \k a _ -> (M.adjust negate k a, M.update halve k a, M.updateLookupWithKey (const halve) k a)
  check "alter" $ \k a _ -> (M.alter (maybe (Just 0) halve) k a, M.alterF (\old -> [Nothing, old, Just 5]) k a)
  check "updateMin" $ \_ a _ -> [(M.updateMin halve a, M.updateMax halve a, M.findMin a, M.deleteFindMax a) | not (M.null a)]
  check "unionWith" $ \_ a b -> (M.unionWithKey mixed a b, M.unionsWith (-) [a, b, a])
  check "differenceWith" $ \_ a b -> (M.differenceWith (\x y -> halve (x + y)) a b, M.intersectionWithKey mixed a b)
  check "mergeWithKey" $ \_ a b -> M.mergeWithKey (\_ x y -> halve (x - y)) (M.map negate) (M.filter odd) a b
  check "sets" $ \_ a b -> (M.restrictKeys a (M.keysSet b), M.withoutKeys a (M.keysSet b), M.fromSet negate (M.keysSet a))
  check "submap" $ \_ a b -> (M.isSubmapOf a b, M.isSubmapOf (M.filter even a) a, M.isProperSubmapOfBy (<=) a a)
  check "mapping" $ \_ a _ -> (M.mapWithKey (+) a, M.mapMaybe halve a, M.mapEither (\x -> maybe (Left x) Right (halve x)) a)
  check "mapAccumWithKey" $ \_ a _ -> [f (\s key x -> (mixed key s x, s)) 0 a | f <- accumulators]
  check "traverse" $ \_ a _ -> M.traverseWithKey (\key x -> ([key], x + 1)) a
  check "mapKeys" $ \_ a b -> (M.mapKeys (`div` 7) a, M.mapKeysWith (-) (`div` 7) a, M.compose a b)
  check "fromListWith" $ \_ a b -> M.fromListWith (-) (M.toList a ++ M.toList b ++ M.toList a)
  check "fromAscListWith" $ \_ a b -> M.fromAscListWith (-) (sortOn fst (M.toList a ++ M.toList b))
  check "splitLookup" $ \k a _ -> (M.splitLookup k a, M.lookupMin a, M.lookupMax a, sort (nub (M.keys a)))
  where
    halve x = if even x then Just (x `div` 2) else Nothing :: Maybe Int
    mixed key x y = key + 3 * x - y :: Int
    accumulators = [M.mapAccumWithKey, M.mapAccumRWithKey]
