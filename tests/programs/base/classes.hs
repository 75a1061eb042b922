-- The default methods of the standard classes, and the instances that base gives its own types.
import Control.Applicative
import Control.Exception
import Control.Monad
import Data.Char
import Data.Foldable
import Data.Functor.Identity
import Data.List.NonEmpty (NonEmpty (..))
import Data.Monoid
import Data.Ord
import Data.Ratio
import Data.Semigroup (sconcat, stimes)
import Numeric.Natural

data Tree a = Leaf | Node (Tree a) a (Tree a)

instance Foldable Tree where
  foldMap _ Leaf = mempty
  foldMap f (Node left a right) = foldMap f left <> f a <> foldMap f right

-- | Prints a value, or the first line of the exception that it throws.
attempt :: Show a => a -> IO ()
attempt a = try (evaluate (length (show a))) >>= either report (const (print a))
  where report problem = putStrLn (takeWhile (/= '\n') (show (problem :: SomeException)))

main :: IO ()
main = do
  let tree = foldl (\left a -> Node left a Leaf) Leaf [3, 1, 4, 1, 5 :: Int]
  print (toList tree, foldr1 (-) tree, foldl1 (-) tree, foldr' (-) 0 tree, maximum tree, product tree, find even tree)
  print (foldrM (\a total -> [a + total, a]) 0 (take 2 (toList tree)), minimumBy (comparing (`mod` 2)) tree)
  print (stimes (3 :: Int) ("ab", Sum (2 :: Int), Just LT), sconcat ("a" :| ["b", "c"]), Dual "a" <> Dual "b")
  print (foldMap (Last . Just) tree, Ap (Just "a") <> mempty, Alt Nothing <> Alt (Just 'x'), minBound :: Down Bool)
  print (ZipList "ab" <|> ZipList "wxyz", filterM (const [True, False]) "ab", (1 :| [2]) >>= \a -> a :| [-a :: Int])
  print (Identity 7 `divMod` Identity (-2 :: Int), Const (1.5 :: Double) * 2, (("a", succ) <*> ("b", 'x')) :: (String, Char))
  print (compare (1 :: Int, 'a', (), EQ, "", True, [()], 'b') (1, 'a', (), EQ, "", True, [()], 'a'), maxBound :: (Bool, Ordering))
  print [(round r, ceiling r, properFraction r) :: (Int, Int, (Int, Rational)) | r <- [5 % 2, -7 % 2, 1 % 3 - 5 % 6, 2 % 3 / 4]]
  print (map generalCategory "aA1 \n_$€ß中\xd800", map toUpper "éßǆÿ", map toTitle "ǆa", filter isSpace "\t\x85\xa0\x2003\x2028")
  print ([5, 3 ..] :: [Natural], 2 ^ (70 :: Int) - 1 :: Natural, (2 :: Double) ^^ (-2 :: Int))
  mapM_ attempt [maximum Leaf, foldl1 (+) Leaf, 1 `div` 0, minBound `quot` (-1), minBound `mod` (-1), 2 ^ (-1 :: Int), succ maxBound, digitToInt 'z']
  attempt (1 % 0 :: Rational)
  attempt (1 - 2 :: Natural)
  attempt (chr (-1))
  attempt (toEnum 2 :: Bool)
  attempt (toEnum (-1) :: Word)
  attempt (stimes (0 :: Int) (() :| []))
