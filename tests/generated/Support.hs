{-# LANGUAGE BangPatterns, ExistentialQuantification, ScopedTypeVariables #-}
-- | What generated programs call, and how their results are printed.
module Support where

import Control.Exception
import Control.Monad
import Control.Monad.ST
import Control.Parallel
import Control.Parallel.Strategies
import Data.Array
import Data.Bits
import Data.Int
import qualified Data.Map as Map
import Data.STRef
import Data.Word
import System.IO.Unsafe

-- | Prints each part of a value that is defined, so that a program that is too strict or too lazy shows.
class Observe a where
  parts :: a -> (String, [Part])

data Part = forall a. Observe a => Part a

instance Observe Int where parts = whole
instance Observe Int8 where parts = whole
instance Observe Int32 where parts = whole
instance Observe Word where parts = whole
instance Observe Word16 where parts = whole
instance Observe Integer where parts = whole
instance Observe Double where parts = whole
instance Observe Bool where parts = whole
instance Observe Char where parts = whole
instance Observe a => Observe [a] where
  parts [] = ("[]", [])
  parts (x : xs) = (":", [Part x, Part xs])
instance Observe a => Observe (Maybe a) where
  parts = maybe ("Nothing", []) (\x -> ("Just", [Part x]))
instance (Observe a, Observe b) => Observe (Either a b) where
  parts = either (\x -> ("Left", [Part x])) (\y -> ("Right", [Part y]))
instance (Observe a, Observe b) => Observe (a, b) where
  parts (x, y) = (",", [Part x, Part y])

whole :: Show a => a -> (String, [Part])
whole !x = (show x, [])

-- | Which of several exceptions is thrown is not defined, so all look alike.
observe :: Int -> Part -> IO ()
observe 0 _ = putStr " .."
observe depth (Part x) = do
  outcome <- try (evaluate (parts x))
  case outcome of
    Left (_ :: SomeException) -> putStr " _|_"
    Right (name, fields) -> putStr (' ' : name) >> mapM_ (observe (depth - 1)) fields

report :: Int -> [Part] -> IO ()
report seed results = putStr (show seed) >> mapM_ (observe 7) results >> putStrLn ""
{-# NOINLINE report #-}

-- | Hides a value from the optimiser.
opaque :: a -> a
opaque x = x
{-# NOINLINE opaque #-}

rescue :: a -> a -> a
rescue x other = unsafePerformIO (evaluate x `catch` \(_ :: SomeException) -> pure other)

few :: Int -> Int
few n = n `mod` 6

iterated :: Int -> (a -> a) -> a -> [a]
iterated n f = take (few n) . iterate f

knotted :: Int -> (a -> a -> a) -> a -> a -> [a]
knotted n f x y = let xs = x : y : zipWith f xs (tail xs) in take (few n) xs

range :: (Enum n, Num n) => n -> Int -> [n]
range from n = [from .. from + fromIntegral (few n)]

-- | Keeps an 'Integer' from growing without bound.
times :: Integral n => n -> n -> n
times x y = fromInteger (toInteger (x * y) `rem` 10 ^ (60 :: Int))

-- | With 'minBound', GHC gives 'gcd' a sign that depends on whether it optimises.
divisor :: Integral n => n -> n -> n
divisor x y = abs (gcd x y)

shifted :: Bits n => n -> Int -> n
shifted x n = shift x (n `rem` 70)

accumulate :: (b -> a -> b) -> b -> [a] -> b
accumulate f start xs = runST $ do
  total <- newSTRef start
  forM_ xs $ \x -> modifySTRef total (`f` x)
  readSTRef total

tabulated :: (Int -> a) -> Int -> a
tabulated f = (listArray (0, 4) (map f [0 ..]) !) . few

grouped :: Ord o => (a -> a -> a) -> [(o, a)] -> [(o, a)]
grouped f = Map.toList . Map.fromListWith f

inParallel :: (a -> b -> c) -> a -> b -> c
inParallel f x y = x `par` (y `pseq` f x y)

sparked :: (a -> b) -> [a] -> [b]
sparked = parMap rseq
