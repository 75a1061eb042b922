{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | The primitives on mutable objects, for a program that places actions on nodes. The compiler puts
-- each function here in the place of its namesake, everywhere else.
module GHC.Conc.Proxies
  ( isAway, atHomeOf, requireHere, requireAddress
  , readMutVar, writeMutVar, atomicSwapMutVar, atomicApplyMutVar
  , takeMVar, readMVar, putMVar, tryTakeMVar, tryReadMVar, tryPutMVar, killThread, threadState
  ) where

import GHC.Base
import GHC.Conc.Calls
import GHC.Conc.Home (notOnThisNode)
import GHC.IO

type World = State# RealWorld

-- | Whether a mutable object of any kind is on another node.
isAway :: MutVar# s a -> IO Bool
isAway object = (>= 0) <$> homeOf object
{-# INLINE isAway #-}

homeOf :: MutVar# s a -> IO Int
homeOf object = IO (\s -> case homeOf# object s of (# t, node #) -> (# t, I# node #))
{-# INLINE homeOf #-}

-- | Runs an action on the node of a mutable object.
atHomeOf :: MutVar# s a -> IO b -> IO b
atHomeOf = through operateBlockingOn

through :: (Int -> IO b -> IO b) -> MutVar# s a -> IO b -> IO b
through remotely object action = homeOf object >>= \node -> if node < 0 then action else remotely node action
{-# INLINE through #-}

-- | Each throws if the object or the memory is on another node.
requireHere :: MutVar# s a -> World -> World
requireHere object = finish (isAway object >>= \away -> when away notOnThisNode)
{-# INLINE requireHere #-}

-- Inlined, its test could be shared with one made before the address travelled.
requireAddress :: Addr# -> World -> World
requireAddress address = finish (when (mark > 0) notOnThisNode)
  where
    mark = I# (uncheckedIShiftRA# (addr2Int# address) 48#)
{-# NOINLINE requireAddress #-}

finish :: IO () -> World -> World
finish (IO action) s = case action s of (# t, _ #) -> t
{-# INLINE finish #-}

-- | The operations of @IORef@.
readMutVar :: MutVar# RealWorld a -> World -> (# World, a #)
readMutVar var = unIO (through operateOn var (IO (readMutVar# var)))
{-# INLINE readMutVar #-}

writeMutVar :: MutVar# RealWorld a -> a -> World -> World
writeMutVar var x = finish (through operateOn var (primitive_ (writeMutVar# var x)))
{-# INLINE writeMutVar #-}

atomicSwapMutVar :: MutVar# RealWorld a -> a -> World -> (# World, a #)
atomicSwapMutVar var x = unIO (through operateOn var (IO (atomicSwapMutVar# var x)))

-- | The pair is evaluated beside the variable, or its thunk would travel there and back.
atomicApplyMutVar :: MutVar# RealWorld a -> (a -> (a, b)) -> World -> (# World, (a, b) #)
atomicApplyMutVar var f = unIO (through evaluating var (IO (atomicApplyMutVar# var f)))
  where
    evaluating node operation = operateOn node (operation >>= evaluate)

-- | The operations of @MVar@.
takeMVar, readMVar :: MVar# RealWorld a -> World -> (# World, a #)
takeMVar box = unIO (atHomeOf (unsafeCoerce# box) (IO (takeMVar# box)))
readMVar box = unIO (atHomeOf (unsafeCoerce# box) (IO (readMVar# box)))

putMVar :: MVar# RealWorld a -> a -> World -> World
putMVar box x = finish (atHomeOf (unsafeCoerce# box) (primitive_ (putMVar# box x)))

tryTakeMVar, tryReadMVar :: MVar# RealWorld a -> World -> (# World, Int#, a #)
tryTakeMVar box = attempt box (tryTakeMVar# box)
tryReadMVar box = attempt box (tryReadMVar# box)

attempt :: MVar# RealWorld a -> (World -> (# World, Int#, a #)) -> World -> (# World, Int#, a #)
attempt box operation s = case unIO (through operateOn (unsafeCoerce# box) boxed) s of
  (# t, (I# full, x) #) -> (# t, full, x #)
  where
    boxed = IO (\u -> case operation u of (# t, full, x #) -> (# t, (I# full, x) #))
{-# INLINE attempt #-}

tryPutMVar :: MVar# RealWorld a -> a -> World -> (# World, Int# #)
tryPutMVar box x = counting (unsafeCoerce# box) (tryPutMVar# box x)

counting :: MutVar# s a -> (World -> (# World, Int# #)) -> World -> (# World, Int# #)
counting object operation s = case unIO (through operateOn object boxed) s of (# t, I# n #) -> (# t, n #)
  where
    boxed = IO (\u -> case operation u of (# t, n #) -> (# t, I# n #))
{-# INLINE counting #-}

-- | The operations of @ThreadId@.
killThread :: ThreadId# -> a -> World -> World
killThread thread e = finish (atHomeOf (unsafeCoerce# thread) (primitive_ (killThread# thread e)))

threadState :: ThreadId# -> World -> (# World, Int# #)
threadState thread = counting (unsafeCoerce# thread) (threadState# thread)
