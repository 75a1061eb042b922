-- | What is known of the length of a bundle.
module Data.Vector.Fusion.Bundle.Size (Size (..), smaller, larger, toMax, upperBound, lowerBound) where

-- | A length, a bound on it, or nothing.
data Size = Exact Int | Max Int | Unknown
  deriving (Eq, Show)

-- | Of the shorter and of the longer of two.
smaller, larger :: Size -> Size -> Size
smaller (Exact m) (Exact n) = Exact (min m n)
smaller Unknown size = toMax size
smaller size other = maybe (toMax size) Max (min <$> upperBound size <*> upperBound other)
larger (Exact m) (Exact n) = Exact (max m n)
larger a b = case max <$> upperBound a <*> upperBound b of
  Just n | Exact n `elem` [a, b] -> Exact n
  bound -> maybe Unknown Max bound

-- | Keeps only the bound.
toMax :: Size -> Size
toMax = maybe Unknown Max . upperBound

upperBound :: Size -> Maybe Int
upperBound (Exact n) = Just n
upperBound (Max n) = Just n
upperBound Unknown = Nothing

lowerBound :: Size -> Int
lowerBound (Exact n) = n
lowerBound _ = 0
