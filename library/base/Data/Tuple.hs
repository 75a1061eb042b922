{-# LANGUAGE NoImplicitPrelude #-}

-- | Pairs.
module Data.Tuple (fst, snd, curry, uncurry, swap) where

-- | The first half.
fst :: (a, b) -> a
fst (a, _) = a

-- | The second half.
snd :: (a, b) -> b
snd (_, b) = b

-- | Makes a function of a pair take two arguments.
curry :: ((a, b) -> c) -> a -> b -> c
curry f a b = f (a, b)

-- | Makes a function of two arguments take a pair, lazily.
uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f ~(a, b) = f a b
{-# INLINE uncurry #-}

-- | Exchanges the halves.
swap :: (a, b) -> (b, a)
swap (a, b) = (b, a)
