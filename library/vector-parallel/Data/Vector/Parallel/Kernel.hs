{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Kernels: an action for each index, and the places where it can run.
--
-- Note [Stopping]
--
-- A kernel's compiled code never throws, allocates or evaluates a thunk. Where the Haskell code would, it stops, and
-- gives the index. That index is then done by the Haskell code, which throws the exception or evaluates what was
-- missing. So an action must read nothing that it writes: it may be begun, abandoned and done again.
module Data.Vector.Parallel.Kernel
  ( Kernel, kernel, isLight, onThisCore, onCores, spread
  , Destination (..), Offload, deviceMayPay, offload, offloadFirst
  ) where

import Control.Monad (when)
import Data.Bits (complement, (.&.))
import GHC.Exts
import GHC.Conc (getNumCapabilities)
import GHC.Conc.Steps (verifying)
import GHC.IO
import GHC.Stack (CallStack)
import Unsafe.Coerce (unsafeCoerce)

-- | What to do for each index: to write some elements of some buffers.
data Kernel = Kernel (Int# -> IO ()) !Code

-- | A compiled kernel has 1 if it is free of loops, and takes a 'Verb' and two numbers.
data Code
  = Ordinary Addr# [CallStack] (Int# -> IO ())
  | Compiled Int# (Int# -> Int# -> Int# -> State# RealWorld -> (# State# RealWorld, Int# #))

-- | Those of @Verb@ in the crate @devices@.
data Verb = RunOnCore | Stage | Finish

-- | Takes the kernel's name and the calls that it comes from, for @idler dump@.
kernel :: Addr# -> [CallStack] -> (Int -> IO ()) -> Kernel
kernel name calls action = Kernel body (compile name calls body)
  where
    body i = action (I# i)
{-# INLINE kernel #-}

-- | The compiler replaces a call by 'Compiled' where it can. The coercion keeps the optimiser from changing the call.
compile :: Addr# -> [CallStack] -> (Int# -> IO ()) -> Code
compile name calls body = unsafeCoerce (Ordinary name calls body)
{-# NOINLINE compile #-}

invoke :: Code -> Verb -> Int -> Int -> IO Int
invoke Ordinary {} _ _ _ = return 0
invoke (Compiled _ code) !verb (I# a) (I# b) =
  IO (\s -> case code (dataToTag# verb) a b s of (# t, n #) -> (# t, I# n #))
{-# INLINE invoke #-}

-- | Whether each index is known to take only a few instructions.
isLight :: Kernel -> Bool
isLight (Kernel _ (Compiled 1# _)) = True
isLight _ = False

-- * Cores

inHaskell :: Kernel -> Int -> Int -> IO ()
inHaskell it@(Kernel body _) from@(I# i) to = when (from < to) (body i >> inHaskell it (from + 1) to)

-- | Does the indices from one up to another. Code that keeps stopping is tried less and less often.
onThisCore :: Kernel -> Int -> Int -> IO ()
onThisCore it@(Kernel _ Ordinary {}) first to = inHaskell it first to
onThisCore it@(Kernel _ code) first to = go 1 first
  where
    go !stretch !from = when (from < to) $ do
      stop <- invoke code RunOnCore from to
      let longer = if stop - from < 8 then min 1024 (2 * stretch) else 1
      inHaskell it stop (min to (stop + stretch))
      go longer (stop + stretch)

-- | Does every index below a count, on all workers.
onCores :: Kernel -> Int -> IO ()
onCores it count = spread (if isLight it then 8192 else 1) count (onThisCore it)

-- | Divides the indices below a count into tasks of at least that many. The lowest to fail throws.
spread :: Int -> Int -> (Int -> Int -> IO ()) -> IO ()
spread grain count task
  | count <= grain = task 0 count
  | otherwise = do
      workers <- getNumCapabilities
      let size = if workers == 1 then count else max grain (count `quot` (32 * workers))
          go from to
            | to - from <= size = task from to
            | otherwise = do
                let half = (to - from) `quot` 2
                    -- Vector code takes eight indices at a time.
                    middle = from + if half < 8 then half else half .&. complement 7
                later <- unsafeDupableInterleaveIO (go middle to) >>= IO . spark#
                go from middle
                evaluate later
      go 0 count

-- * Devices

foreign import ccall unsafe "idler_kernel_may_offload" mayOffload :: Int -> Int
foreign import ccall safe "idler_kernel_launch" launch :: Int -> IO Int

-- | Where a kernel's results are needed. Those that only a device has are for its next kernels alone.
data Destination = Host | Device

-- | A quick test of whether to try a device for that many elements.
deviceMayPay :: Int -> Bool
deviceMayPay count = count > 0 && not verifying && mayOffload count /= 0

data Outcome a = Done a | Stopped !Int | Declined

attempt :: Destination -> Kernel -> Int -> IO a -> IO (Outcome a)
attempt destination (Kernel _ code) count seal = mask_ $ do
  job <- invoke code Stage count (case destination of Host -> 1; Device -> 0)
  if job == 0 then return Declined else do
    stop <- launch job
    -- Freezing a buffer parts it from its copy on the device, so that comes first.
    outcome <- if stop == count then Done <$> seal else return (if stop < 0 then Declined else Stopped stop)
    outcome <$ invoke code Finish job 0

-- | Does every index below a count on a device, and then the action, unless the device cannot.
type Offload a = Destination -> Kernel -> Int -> IO a -> IO (Maybe a)

-- | Gives up if the kernel stops.
offload :: Offload a
offload destination it count seal = do
  outcome <- attempt destination it count seal
  return (case outcome of Done result -> Just result; _ -> Nothing)

-- | For a kernel whose inputs the host has, so that it can do the indices at which the device stops.
offloadFirst :: Offload a
offloadFirst _ (Kernel _ Ordinary {}) _ _ = return Nothing
offloadFirst destination it count seal = go (8 :: Int) 0
  where
    go tries index = do
      inHaskell it index (index + 1)
      outcome <- attempt destination it count seal
      case outcome of
        Done result -> return (Just result)
        Stopped stop | stop > index && tries > 1 -> go (tries - 1) stop
        _ -> return Nothing
