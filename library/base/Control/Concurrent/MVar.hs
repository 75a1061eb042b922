{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | Variables that threads can wait on.
module Control.Concurrent.MVar
  ( MVar, newEmptyMVar, newMVar, takeMVar, putMVar, readMVar, swapMVar
  , tryTakeMVar, tryPutMVar, tryReadMVar, isEmptyMVar
  , withMVar, withMVarMasked, modifyMVar_, modifyMVar, modifyMVarMasked_, modifyMVarMasked, mkWeakMVar, addMVarFinalizer
  ) where

import Data.Functor (void)
import GHC.Base
import GHC.IO
import GHC.MVar
import GHC.Weak

-- | Puts a new value, and gives the old one.
swapMVar :: MVar a -> a -> IO a
swapMVar box new = mask_ (takeMVar box <* putMVar box new)

-- | Holds the value during an action, and puts it back whatever happens.
withMVar :: MVar a -> (a -> IO b) -> IO b
withMVar box = bracket (takeMVar box) (putMVar box)

-- | 'withMVar' with the action masked.
withMVarMasked :: MVar a -> (a -> IO b) -> IO b
withMVarMasked box = mask_ . withMVar box

-- | Replaces the value; puts the old one back if the action throws.
modifyMVar_ :: MVar a -> (a -> IO a) -> IO ()
modifyMVar_ box action = mask $ \restore -> do
  old <- takeMVar box
  new <- restore (action old) `onException` putMVar box old
  putMVar box new

-- | 'modifyMVar_' with a result.
modifyMVar :: MVar a -> (a -> IO (a, b)) -> IO b
modifyMVar box action = mask $ \restore -> do
  old <- takeMVar box
  (new, result) <- restore (action old >>= evaluate) `onException` putMVar box old
  result <$ putMVar box new

-- | 'modifyMVar_' with the action masked.
modifyMVarMasked_ :: MVar a -> (a -> IO a) -> IO ()
modifyMVarMasked_ box = mask_ . modifyMVar_ box

-- | 'modifyMVar' with the action masked.
modifyMVarMasked :: MVar a -> (a -> IO (a, b)) -> IO b
modifyMVarMasked box = mask_ . modifyMVar box

-- | A weak pointer to a box, with a finalizer.
mkWeakMVar :: MVar a -> IO () -> IO (Weak (MVar a))
mkWeakMVar box@(MVar object) finalizer = case unsafeCoerce# object :: () of !key -> mkWeak key box (Just finalizer)

-- | Has an action run after the box has died.
addMVarFinalizer :: MVar a -> IO () -> IO ()
addMVarFinalizer box = void . mkWeakMVar box
