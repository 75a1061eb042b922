{-# LANGUAGE MagicHash #-}

-- | The kernels of each parallel operation, and the order in which they run.
--
-- Note [Runs]
--
-- A fold combines each run of 16 neighbours from the left, then each run of those totals, and so on. A scan starts
-- each run from the scanned total of the run before it. Every device and every number of workers keeps these brackets.
--
-- Only the making of kernels is inlined into a program, since a kernel must see the functions that it calls.
module Data.Vector.Parallel.Skeletons (materialise, reduce, accumulate) where

import Control.Monad (forM_, when)
import Control.Monad.ST (RealWorld, stToIO)
import Data.Vector.Generic.Base (basicUnsafeFreeze, basicUnsafeThaw)
import Data.Vector.Generic.Mutable.Base
import Data.Vector.Parallel.Delayed
import Data.Vector.Parallel.Kernel
import Data.Vector.Unboxed.Base (Unbox, Vector)
import qualified Data.Vector.Unboxed.Base as Unboxed
import GHC.IO (unsafeDupablePerformIO)
import GHC.Stack (CallStack)

type Buffer = Unboxed.MVector RealWorld

new :: Unbox a => Int -> IO (Buffer a)
new = stToIO . basicUnsafeNew

freeze :: Unbox a => Buffer a -> IO (Vector a)
freeze = stToIO . basicUnsafeFreeze

readAt :: Unbox a => Buffer a -> Int -> IO a
readAt buffer = stToIO . basicUnsafeRead buffer
{-# INLINE readAt #-}

writeAt :: Unbox a => Buffer a -> Int -> a -> IO ()
writeAt buffer i = stToIO . basicUnsafeWrite buffer i
{-# INLINE writeAt #-}

-- | The elements in a run, in what one core keeps in its cache, and in what a fold deals with at once.
runLength, tileLength, slabLength :: Int
runLength = 16
tileLength = 4096
slabLength = 16777216

-- | How many parts of a length cover a count.
covering :: Int -> Int -> Int
covering size count = if count == 0 then 0 else (count - 1) `quot` size + 1

-- | The result of a device, or else that of the cores.
orOnCores :: IO (Maybe a) -> IO a -> IO a
orOnCores onDevice instead = onDevice >>= maybe instead return

-- * Kernels

-- | Fills a buffer with the elements from an index on.
elements :: Unbox a => [CallStack] -> (Int -> a) -> Int -> Buffer a -> Kernel
elements calls at !first !out = kernel "elements"# calls (\i -> writeAt out i $! at (first + i))
{-# INLINE elements #-}

-- | Gives an action a run, its first index and its length. That of a whole run is a constant, so it is unrolled.
withRun :: Int -> (Int -> Int -> Int -> IO ()) -> Int -> IO ()
withRun count action run
  | start + runLength <= count = action run start runLength
  | otherwise = action run start (count - start)
  where
    start = run * runLength
{-# INLINE withRun #-}

-- | Fills a buffer with the total of each run of that many elements.
totals :: Unbox a => [CallStack] -> (a -> a -> a) -> (Int -> IO a) -> Int -> Buffer a -> Kernel
totals calls operator at !count !out = kernel "totals"# calls (withRun count total)
  where
    total run start width = at start >>= go 1
      where
        go !k !sofar
          | k < width = at (start + k) >>= go (k + 1) . operator sofar
          | otherwise = writeAt out run sofar
    {-# INLINE total #-}
{-# INLINE totals #-}

-- | Fills the last buffer with the prefixes of each run. The others hold the unit and the scanned totals.
prefixes :: Unbox a => [CallStack] -> (a -> a -> a) -> (Int -> IO a) -> Buffer a -> Buffer a -> Buffer a -> Kernel
prefixes calls operator at !unit !carries !out = kernel "prefixes"# calls (withRun (basicLength out) sweep)
  where
    sweep run start width = (if run == 0 then readAt unit 0 else readAt carries (run - 1)) >>= go 0
      where
        go !k !sofar = when (k < width) $ do
          !next <- operator sofar <$> at (start + k)
          writeAt out (start + k) next
          go (k + 1) next
    {-# INLINE sweep #-}
{-# INLINE prefixes #-}

-- * Making vectors

-- | Computes every element.
materialise :: Unbox a => Delayed a -> Vector a
materialise (Delayed count calls at) = fill count (elements calls at 0)
{-# INLINE materialise #-}

fill :: Unbox a => Int -> (Buffer a -> Kernel) -> Vector a
fill count elementsInto = unsafeDupablePerformIO $ do
  out <- new count
  let it = elementsInto out
      onDevice = if deviceMayPay count then offloadFirst Host it count (freeze out) else return Nothing
  onDevice `orOnCores` (onCores it count >> freeze out)
{-# NOINLINE fill #-}

-- * Folds

-- | The kernels of a fold. Those that compute elements take the first index, and 'totalsOf' takes its source.
data Fold a = Fold
  { elementsFrom :: Int -> Buffer a -> Kernel
  , totalsFrom :: Int -> Int -> Buffer a -> Kernel
  , totalsOf :: Buffer a -> Buffer a -> Kernel
  }

-- | Combines the unit and every element.
reduce :: Unbox a => CallStack -> (a -> a -> a) -> a -> Delayed a -> a
reduce call operator unit (Delayed count calls at)
  | count == 0 = unit
  | otherwise = operator unit $! runFold count Fold
      { elementsFrom = elements (call : calls) at
      , totalsFrom = \ !first -> totals (call : calls) operator (\i -> return $! at (first + i))
      , totalsOf = \ !source -> totals [call] operator (readAt source) (basicLength source)
      }
{-# INLINE reduce #-}

runFold :: Unbox a => Int -> Fold a -> a
runFold count fold = unsafeDupablePerformIO $ if count <= slabLength then slab 0 else do
    slabs <- new (covering slabLength count)
    forM_ [0 .. basicLength slabs - 1] $ \k -> slab (k * slabLength) >>= writeAt slabs k
    foldBuffer fold slabs
  where
    slab first = foldBuffer fold =<< shrinkOnDevice fold first width `orOnCores` shrinkOnCores fold first width
      where
        width = min slabLength (count - first)
{-# NOINLINE runFold #-}

foldBuffer :: Unbox a => Fold a -> Buffer a -> IO a
foldBuffer fold source
  | basicLength source == 1 = readAt source 0
  | otherwise = do
      out <- new (covering runLength (basicLength source))
      onCores (totalsOf fold source out) (basicLength out)
      foldBuffer fold out

-- | A short buffer with the same fold as that many elements from an index on.
shrinkOnCores :: Unbox a => Fold a -> Int -> Int -> IO (Buffer a)
shrinkOnCores fold first count
  | count <= tileLength = new count >>= \out -> out <$ onCores (elementsFrom fold first out) count
  | otherwise = do
      parts <- new (covering partLength count)
      spread (if isLight (elementsFrom fold first parts) then 32 else 1) (basicLength parts) $ \from to -> do
        let end = min count (to * partLength)
        tile <- new (min tileLength (end - from * partLength))
        runs <- new (covering runLength (basicLength tile))
        forM_ [from, from + tileLength `quot` partLength .. to - 1] $ \part -> do
          let width = min tileLength (end - part * partLength)
              runCount = covering runLength width
              partCount = covering runLength runCount
          onThisCore (elementsFrom fold (first + part * partLength) tile) 0 width
          onThisCore (totalsOf fold (slice 0 width tile) runs) 0 runCount
          onThisCore (totalsOf fold (slice 0 runCount runs) (slice part partCount parts)) 0 partCount
      return parts
  where
    partLength = runLength * runLength
    slice = basicUnsafeSlice

shrinkOnDevice :: Unbox a => Fold a -> Int -> Int -> IO (Maybe (Buffer a))
shrinkOnDevice fold first count
  | deviceMayPay count = level offloadFirst (totalsFrom fold first count) count
  | otherwise = return Nothing
  where
    level launch totalsInto width = do
      out <- new (covering runLength width)
      let isLast = basicLength out <= tileLength
      done <- launch (if isLast then Host else Device) (totalsInto out) (basicLength out) (return out)
      if isLast || null done then return done else level offload (totalsOf fold out) (basicLength out)

-- * Scans

-- | The two kernels that scan one source: 'totals' and 'prefixes', each without its buffers.
data Scan a = Scan (Buffer a -> Kernel) (Buffer a -> Buffer a -> Buffer a -> Kernel)

-- | Combines the unit and each prefix.
accumulate :: Unbox a => CallStack -> (a -> a -> a) -> a -> Delayed a -> Vector a
accumulate call operator unit (Delayed count calls at) = runScan count unit (elements fused at 0)
    (Scan (totals fused operator element count) (prefixes fused operator element)) scanOf
  where
    fused = call : calls
    element i = return $! at i
    scanOf !source =
      Scan (totals [call] operator (readAt source) (basicLength source)) (prefixes [call] operator (readAt source))
{-# INLINE accumulate #-}

-- | Both kernels of a scan compute the elements, so costly ones are stored first.
runScan :: Unbox a => Int -> a -> (Buffer a -> Kernel) -> Scan a -> (Buffer a -> Scan a) -> Vector a
runScan count unit elementsInto fused scanOf = unsafeDupablePerformIO $ do
  out <- new count
  if count == 0 then freeze out else do
    start <- new 1
    writeAt start 0 unit
    let stored = stToIO (basicUnsafeThaw (fill count elementsInto))
    source <- if isLight (elementsInto out) then return fused else scanOf <$> stored
    let onDevice = if deviceMayPay count then scanOnDevice scanOf start source out else return Nothing
    onDevice `orOnCores` (scanOnCores scanOf start source out >> freeze out)
{-# NOINLINE runScan #-}

scanOnCores :: Unbox a => (Buffer a -> Scan a) -> Buffer a -> Scan a -> Buffer a -> IO ()
scanOnCores scanOf start (Scan totalsInto prefixesInto) out = do
    carries <- new runs
    when (runs > 1) $ do
      sums <- new runs
      everyRun (totalsInto sums)
      scanOnCores scanOf start (scanOf sums) carries
    everyRun (prefixesInto start carries out)
  where
    runs = covering runLength (basicLength out)
    everyRun it = spread 512 runs (onThisCore it)

scanOnDevice :: forall a. Unbox a => (Buffer a -> Scan a) -> Buffer a -> Scan a -> Buffer a -> IO (Maybe (Vector a))
scanOnDevice scanOf start source whole = level offloadFirst source whole Host (freeze whole)
  where
    level :: Offload () -> Scan a -> Buffer a -> Destination -> IO r -> IO (Maybe r)
    level launch (Scan totalsInto prefixesInto) out destination seal = do
      let runs = covering runLength (basicLength out)
      sums <- new runs
      carries <- new runs
      launch Device (totalsInto sums) runs (return ())
        `andThen` (if runs > 1 then level offload (scanOf sums) carries Device (return ()) else return (Just ()))
        `andThen` offload destination (prefixesInto start carries out) runs seal
    andThen :: IO (Maybe x) -> IO (Maybe y) -> IO (Maybe y)
    andThen first second = first >>= maybe (return Nothing) (const second)
