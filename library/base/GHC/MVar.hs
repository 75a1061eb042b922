{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Variables that threads can wait on.
module GHC.MVar
  ( MVar (..), newEmptyMVar, newMVar, takeMVar, readMVar, putMVar
  , tryTakeMVar, tryReadMVar, tryPutMVar, isEmptyMVar
  ) where

import GHC.Base
import GHC.Conc.Steps
import GHC.IO

-- | A box that is empty or holds one value.
data MVar a = MVar (MVar# RealWorld a)

instance Eq (MVar a) where
  MVar a == MVar b = isTrue# (sameObject# a b)

-- | A new empty box.
newEmptyMVar :: IO (MVar a)
newEmptyMVar = IO (\s -> case newMVar# s of (# t, box #) -> (# t, MVar box #))

-- | A new full box.
newMVar :: a -> IO (MVar a)
newMVar x = unobserved (newEmptyMVar >>= \box -> box <$ putMVar box x)

-- | Waits until the box is full, and empties it.
takeMVar :: MVar a -> IO a
takeMVar (MVar box) = IO (takeMVar# box)

-- | Waits until the box is full, and leaves it so.
readMVar :: MVar a -> IO a
readMVar (MVar box) = IO (readMVar# box)

-- | Waits until the box is empty, and fills it.
putMVar :: MVar a -> a -> IO ()
putMVar (MVar box) x = primitive_ (putMVar# box x)

-- | 'takeMVar' without waiting.
tryTakeMVar :: MVar a -> IO (Maybe a)
tryTakeMVar (MVar box) = IO $ \s -> case tryTakeMVar# box s of
  (# t, 0#, _ #) -> (# t, Nothing #)
  (# t, _, x #) -> (# t, Just x #)

-- | 'readMVar' without waiting.
tryReadMVar :: MVar a -> IO (Maybe a)
tryReadMVar (MVar box) = IO $ \s -> case tryReadMVar# box s of
  (# t, 0#, _ #) -> (# t, Nothing #)
  (# t, _, x #) -> (# t, Just x #)

-- | 'putMVar' without waiting; tells whether it filled the box.
tryPutMVar :: MVar a -> a -> IO Bool
tryPutMVar (MVar box) x = IO $ \s -> case tryPutMVar# box x s of
  (# t, 0# #) -> (# t, False #)
  (# t, _ #) -> (# t, True #)

-- | Whether the box is empty at this moment.
isEmptyMVar :: MVar a -> IO Bool
isEmptyMVar (MVar box) = IO $ \s -> case tryReadMVar# box s of
  (# t, 0#, _ #) -> (# t, True #)
  (# t, _, _ #) -> (# t, False #)
