{-# LANGUAGE NoImplicitPrelude #-}

-- | Mutable variables in 'ST'.
module Data.STRef (STRef, newSTRef, readSTRef, writeSTRef, modifySTRef, modifySTRef') where

import GHC.Base
import GHC.ST
import GHC.STRef

-- | Applies a function to the value, lazily.
modifySTRef :: STRef s a -> (a -> a) -> ST s ()
modifySTRef ref f = readSTRef ref >>= \x -> writeSTRef ref (f x)
{-# INLINE modifySTRef #-}

-- | Applies a function to the value, and evaluates the result.
modifySTRef' :: STRef s a -> (a -> a) -> ST s ()
modifySTRef' ref f = readSTRef ref >>= \x -> writeSTRef ref $! f x
{-# INLINE modifySTRef' #-}
