{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The names of threads, and throwing to them.
module GHC.Conc.Thread (ThreadId (..), throwTo) where

import GHC.Base
import GHC.Exception
import GHC.IO
import GHC.Show

-- | The name of a thread.
data ThreadId = ThreadId ThreadId#

number :: ThreadId -> Int
number (ThreadId thread) = I# (threadNumber# thread)

instance Eq ThreadId where
  a == b = number a == number b

instance Ord ThreadId where
  compare a b = compare (number a) (number b)

instance Show ThreadId where
  showsPrec precedence thread = showParen (precedence > 10) (showString "ThreadId " . shows (number thread))

-- | Raises an exception in a thread, and returns once that has happened.
throwTo :: Exception e => ThreadId -> e -> IO ()
throwTo (ThreadId thread) e = primitive_ (killThread# thread (toException e))
