{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | What the library tells the verifier, and the places that reports name.
module GHC.Conc.Steps (verifying, asOneStep, unobserved, Resource (..), reading, writing, placed) where

import GHC.Base
import GHC.IO

-- | The compiler makes this true for @idler verify@ and @--replay@.
verifying :: Bool
verifying = False

-- | The first constructors of @Observation@ in the crate @abi@.
data Observation = BeginStep | BeginUnobserved | End | Reads | Writes

observe :: Observation -> Int -> IO ()
observe !what (I# number) = primitive_ (observe# (dataToTag# what) number () 0# 0#)

section :: Observation -> IO a -> IO a
section begin action = observe begin 0 *> (action `onException` observe End 0) <* observe End 0

-- | The verifier switches threads inside only where the action blocks, and sees only what it says that it uses.
asOneStep :: IO a -> IO a
asOneStep action = if verifying then section BeginStep action else action
{-# INLINE asOneStep #-}

-- | For an action that uses nothing that another thread can reach yet.
unobserved :: IO a -> IO a
unobserved action = if verifying then section BeginUnobserved action else action
{-# INLINE unobserved #-}

-- | What a step can share with others.
data Resource = Everything | Output | Files | ThreadNumbers | Variable !Int

-- | Each says what the step under way depends on.
reading, writing :: Resource -> IO ()
reading resource = when verifying (observe Reads (numberOf resource))
writing resource = when verifying (observe Writes (numberOf resource))
{-# INLINE reading #-}
{-# INLINE writing #-}

numberOf :: Resource -> Int
numberOf (Variable (I# number)) = I# (number +# 4#)
numberOf !other = I# (dataToTag# other)

-- | The compiler puts this round a program's calls of the library, with the name and the line of each.
placed :: Addr# -> IO a -> IO a
placed place action = IO $ \s -> case getPlace# s of
  (# s1, outer #) -> case unIO action (setPlace# place s1) of
    (# s2, result #) -> case setPlace# outer s2 of s3 -> (# s3, result #)
{-# INLINE placed #-}

-- A case on an unlifted value performs it.
{- HLINT ignore "Redundant case" -}
