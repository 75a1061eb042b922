{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Pointers that keep nothing alive.
module GHC.Weak (Weak, mkWeak, mkWeakUntilExit, deRefWeak, finalize) where

import GHC.Base
import GHC.IO

-- | A value that lives for as long as some key does.
data Weak v = Weak Int#

newWeak :: Int -> k -> v -> IO () -> IO (Weak v)
newWeak (I# kind) key value finalizer =
  IO (\s -> case newWeak# key value finalizer kind s of (# t, number #) -> (# t, Weak number #))

-- | Ties a value to a key. The finalizer runs in a thread of its own, some time after the key has died.
mkWeak :: k -> v -> Maybe (IO ()) -> IO (Weak v)
mkWeak key value Nothing = newWeak 0 key value (pure ())
mkWeak key value (Just finalizer) = newWeak 1 key value finalizer

-- | 'mkWeak' for a finalizer that runs when the program ends, at the latest.
mkWeakUntilExit :: k -> v -> IO () -> IO (Weak v)
mkWeakUntilExit = newWeak 2

-- | The value, unless the key has died.
deRefWeak :: Weak v -> IO (Maybe v)
deRefWeak (Weak number) = IO $ \s -> case readWeak# number s of
  (# t, 0#, _ #) -> (# t, Nothing #)
  (# t, _, value #) -> (# t, Just value #)

-- | Acts as if the key had died, and runs the finalizer now.
finalize :: Weak v -> IO ()
finalize (Weak number) = IO $ \s -> case killWeak# number s of
  (# t, 0#, _ #) -> (# t, () #)
  (# t, _, finalizer #) -> unIO finalizer t
