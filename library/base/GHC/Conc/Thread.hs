{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The names of threads, and throwing to them.
module GHC.Conc.Thread (ThreadId (..), throwTo) where

import GHC.Base
import GHC.Conc.Steps
import GHC.Exception
import GHC.IO
import GHC.Show

-- | The name of a thread.
data ThreadId = ThreadId ThreadId#

number :: ThreadId -> Int
number (ThreadId thread) = I# (threadNumber# thread)

-- | Unlike equality, this depends on the order in which threads were forked.
rank :: ThreadId -> Int
rank thread
  | verifying = unsafeDupablePerformIO (number thread <$ reading ThreadNumbers)
  | otherwise = number thread

instance Eq ThreadId where
  a == b = number a == number b

instance Ord ThreadId where
  compare a b = compare (rank a) (rank b)

instance Show ThreadId where
  showsPrec precedence thread = showParen (precedence > 10) (showString "ThreadId " . shows (rank thread))

-- | Raises an exception in a thread, and returns once that has happened.
throwTo :: Exception e => ThreadId -> e -> IO ()
throwTo (ThreadId thread) e = primitive_ (killThread# thread (toException e))
