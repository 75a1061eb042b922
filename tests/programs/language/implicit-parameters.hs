{-# LANGUAGE ImplicitParams, RankNTypes #-}
import Data.List (sortBy)

sorted :: (?order :: a -> a -> Ordering) => [a] -> [a]
sorted = sortBy ?order

least xs = head (sorted xs)

indented :: (?depth :: Int) => ((?depth :: Int) => [String]) -> [String]
indented body = let ?depth = ?depth + 2 in body

line :: (?depth :: Int) => String -> [String]
line text = [replicate ?depth ' ' ++ text]

main :: IO ()
main = do
  let ?order = flip compare
  print (sorted [1, 3, 2 :: Int], least [4, 9, 2])
  let ?depth = 0
  mapM_ putStrLn (line "a" ++ indented (line "b" ++ indented (line "c")) ++ line "d")
  let shared = ?depth
      late () = ?depth
  let ?depth = 7
  print (shared, late (), inner)
  where
    inner = ?x * ?y where { ?x = 6 :: Int; ?y = 7 }
