{-# LANGUAGE NoImplicitPrelude #-}

-- | Mapping over containers and computations.
module Data.Functor (Functor (..), (<$>), ($>), (<&>), void) where

import GHC.Base

infixl 4 <$>, $>
infixl 1 <&>

-- | 'fmap' as an operator.
(<$>) :: Functor f => (a -> b) -> f a -> f b
(<$>) = fmap
{-# INLINE (<$>) #-}

-- | '<$' with the value last.
($>) :: Functor f => f a -> b -> f b
as $> b = b <$ as

-- | 'fmap' with the function last.
(<&>) :: Functor f => f a -> (a -> b) -> f b
as <&> f = fmap f as
{-# INLINE (<&>) #-}

-- | Drops the results.
void :: Functor f => f a -> f ()
void as = () <$ as
{-# INLINE void #-}
