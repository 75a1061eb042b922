{-# LANGUAGE ApplicativeDo, DeriveFunctor #-}
import Control.Applicative

-- Counts rounds: independent steps share one.
data Rounds a = Rounds Int a deriving (Functor, Show)

instance Applicative Rounds where
  pure = Rounds 0
  Rounds m f <*> Rounds n a = Rounds (max m n) (f a)

instance Monad Rounds where
  Rounds m a >>= f = let Rounds n b = f a in Rounds (m + n) b

fetch :: a -> Rounds a
fetch = Rounds 1

pairs :: Applicative f => f a -> f b -> f (a, b)
pairs left right = do
  a <- left
  b <- right
  pure $ (a, b)

mapped :: Functor f => f Int -> f Int
mapped source = do
  n <- source
  return (n + 1)

main :: IO ()
main = do
  print (getZipList (pairs (ZipList "abc") (ZipList [1 :: Int ..])), mapped (Just 1))
  print $ do
    a <- fetch 1
    b <- fetch 2
    c <- fetch (a + b)
    d <- fetch (a * b)
    return (c + d :: Int)
  print $ do
    a <- fetch 1
    b <- fetch (a + 1)
    c <- fetch 3
    d <- fetch (c + 1)
    return [b, d :: Int]
