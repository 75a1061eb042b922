{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Input that is read when it is needed. A fingerprint knows the thunks of this module, and has them read first.
module GHC.IO.LazyInput (readLazily) where

import GHC.Base

-- | @unsafeInterleaveIO@ for an action that reads from a handle.
readLazily :: IO a -> IO a
readLazily (IO action) = IO $ \s ->
  let input = case action (noDuplicate# s) of (# _, x #) -> x in (# s, input #)
{-# NOINLINE readLazily #-}
