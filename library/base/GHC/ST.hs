{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | The monad of local mutable state.
module GHC.ST (ST (..), STRep, runST, unsafeInterleaveST, unsafeDupableInterleaveST) where

import GHC.Base
import GHC.Monoid
import GHC.Show

-- Unboxed tuples have no sections.
{- HLINT ignore "Use tuple-section" -}

-- | A computation whose state, named by @s@, cannot be seen from outside.
newtype ST s a = ST (STRep s a)

-- | A function on the state token.
type STRep s a = State# s -> (# State# s, a #)

instance Functor (ST s) where
  fmap f (ST m) = ST (\s -> case m s of (# t, x #) -> (# t, f x #))
  {-# INLINE fmap #-}

instance Applicative (ST s) where
  pure x = ST (\s -> (# s, x #))
  {-# INLINE pure #-}
  m <*> n = m >>= (`fmap` n)
  {-# INLINE (<*>) #-}
  liftA2 f m n = m >>= \x -> fmap (f x) n
  {-# INLINE liftA2 #-}
  ST m *> ST n = ST (\s -> case m s of (# t, _ #) -> n t)
  {-# INLINE (*>) #-}

instance Monad (ST s) where
  ST m >>= k = ST (\s -> case m s of (# t, x #) -> case k x of ST n -> n t)
  {-# INLINE (>>=) #-}
  (>>) = (*>)
  {-# INLINE (>>) #-}

instance MonadFail (ST s) where
  fail = errorWithoutStackTrace

instance Semigroup a => Semigroup (ST s a) where
  (<>) = liftA2 (<>)

instance Monoid a => Monoid (ST s a) where
  mempty = pure mempty

instance Show (ST s a) where
  showsPrec _ _ = showString "<<ST action>>"

-- | The result of a computation.
runST :: (forall s. ST s a) -> a
runST action = case action of ST m -> case m realWorld# of (# _, x #) -> x
{-# INLINE runST #-}

-- | Puts a computation off until its result is needed, and runs it at most once.
unsafeInterleaveST :: ST s a -> ST s a
unsafeInterleaveST (ST m) = ST (\s -> let result = case m (noDuplicate# s) of (# _, x #) -> x in (# s, result #))
{-# NOINLINE unsafeInterleaveST #-}

-- | Puts a computation off until its result is needed. Two workers may both run it.
unsafeDupableInterleaveST :: ST s a -> ST s a
unsafeDupableInterleaveST (ST m) = ST (\s -> let result = case m s of (# _, x #) -> x in (# s, result #))
{-# NOINLINE unsafeDupableInterleaveST #-}
