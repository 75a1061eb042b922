{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Mutable variables in 'ST'.
module GHC.STRef (STRef (..), newSTRef, readSTRef, writeSTRef) where

import GHC.Base
import GHC.ST

-- | A mutable variable.
data STRef s a = STRef (MutVar# s a)

instance Eq (STRef s a) where
  STRef a == STRef b = isTrue# (sameObject# a b)

-- | A new variable.
newSTRef :: a -> ST s (STRef s a)
newSTRef x = ST (\s -> case newMutVar# x s of (# t, var #) -> (# t, STRef var #))
{-# INLINE newSTRef #-}

-- | The variable's value.
readSTRef :: STRef s a -> ST s a
readSTRef (STRef var) = ST (readMutVar# var)
{-# INLINE readSTRef #-}

-- | Replaces the variable's value.
writeSTRef :: STRef s a -> a -> ST s ()
writeSTRef (STRef var) x = ST (\s -> case writeMutVar# var x s of t -> (# t, () #))
{-# INLINE writeSTRef #-}
