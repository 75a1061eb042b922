-- Seeded edits of a sequence agree with the same edits of a list.
import Data.Foldable (foldl', toList)
import Data.Sequence (Seq (..), (<|), (><), (|>))
import qualified Data.Sequence as Seq

edit :: (Seq Int, [Int]) -> Int -> (Seq Int, [Int])
edit (s, l) seed = case (seed `div` 7 `mod` 11, s) of
  (0, _) -> (x <| s, x : l)
  (1, _) -> (s |> x, l ++ [x])
  (2, _ :<| rest) -> (rest, drop 1 l)
  (3, rest :|> _) -> (rest, init l)
  (4, _) -> (Seq.drop i s >< Seq.take i s, back ++ front)
  (5, _) -> (Seq.insertAt i x s, front ++ x : back)
  (6, _) -> (Seq.deleteAt i s, front ++ drop 1 back)
  (7, _) -> (Seq.adjust negate i s, front ++ map negate (take 1 back) ++ drop 1 back)
  (8, _) -> (Seq.reverse s, reverse l)
  (9, _) -> (Seq.mapWithIndex (+) s, zipWith (+) [0 ..] l)
  _ -> (s >< Seq.replicate (x `mod` 20) x, l ++ replicate (x `mod` 20) x)
  where
    x = seed `mod` 100
    i = seed `div` 100 `mod` (length l + 1)
    (front, back) = splitAt i l

agrees :: (Seq Int, [Int]) -> Bool
agrees (s, l) = toList s == l && length s == length l && and [Seq.index s i == l !! i | i <- [0, 11 .. length l - 1]]

main :: IO ()
main = do
  let states = scanl edit (Empty, []) (take 150 (iterate (\seed -> seed * 48271 `mod` 2147483647) 99))
      s = Seq.take 9 (fst (last states))
  print (all agrees states, length (fst (last states)), foldl' (-) 0 (fst (last states)))
  print (s, Seq.viewl s, Seq.viewr s, Seq.lookup 9 s, Seq.sort s)
  print (Seq.spanl (> 30) s, Seq.spanr (> 30) s, Seq.partition even s, Seq.findIndicesR even s)
  print (Seq.chunksOf 4 s, Seq.tails (Seq.take 2 s), Seq.scanl (+) 0 s, Seq.cycleTaking 5 (Seq.take 2 s))
  print (Seq.zip3 s (Seq.drop 7 s) s, Seq.foldlWithIndex (\z i x -> z * i + x) 0 s, Seq.replicateA 2 "ab")
  print (Seq.length (Seq.replicate 1000000000000 ()), Seq.unfoldl (\n -> if n > 3 then Nothing else Just (n + 1, n)) 1)
