{-# LANGUAGE GADTs, LambdaCase #-}

-- | Running a flow. A gear becomes a job when its inputs exist, and until then it is only an entry in the cell
-- that it waits for. The graph changes only in turns: see Note [Turns].
module Control.Gear.Schedule (runFlow) where

import Control.Concurrent.MVar
import Control.DeepSeq (NFData, force)
import Control.Exception
import Control.Gear.Cell
import Control.Gear.Crew
import Control.Gear.Flow
import Control.Gear.Meta
import Control.Monad
import Data.IORef
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import qualified Data.IntSet as IntSet
import Data.Maybe (isJust, listToMaybe)
import Data.Typeable (Typeable)
import GHC.Conc.Anywhere
import GHC.Fingerprint.Type (Fingerprint (..))
import System.IO (fixIO)
import System.IO.Unsafe (unsafeDupablePerformIO)

data Run = Run
  { crew :: !Crew
  , layer :: !Layer
  , keys :: !(Maybe Keys)
  , tracing :: !Bool
  , numbers :: !(IORef Int) -- ^ How many gears have been wired. It also tells this run from others.
  , knotted :: !(IORef (IntMap SomeCell)) -- ^ The empty cells that were made in a knot. Every cycle has one.
  }

-- | The wiring of the whole flow, or of what one @goto@ leads to.
data Scope = Scope
  { scopeKey :: !Fingerprint
  , scopeCauses :: ![Int]
  , firstNumber :: !Int
  , positions :: !(IORef Int)
  , postponed :: !(Maybe (IORef [IO ()])) -- ^ In a knot, inputs cannot be looked at until it is tied.
  }

-- | Runs every gear of the flow, and gives the result of one. The first exception cancels the rest.
runFlow :: Meta -> Flow (Gear a) -> IO a
runFlow around flow = withLayer around $ \layer -> do
  !key <- case metaKeys around of
    Nothing -> pure noKey
    Just keys -> do
      own <- evaluate flow >>= closureKey keys
      combinedKey keys . (own :) <$> mapM (closureKey keys) (standIns around)
  (numbers, knotted, result) <- (,,) <$> newIORef 0 <*> newIORef IntMap.empty <*> newEmptyMVar
  runCrew $ \crew -> do
    let run = Run {crew, layer, keys = metaKeys around, tracing = isTracing around, numbers, knotted}
    scope <- newScope run key []
    wire run scope flow >>= putMVar result
  stuck <- readIORef knotted
  forM_ (IntMap.lookupMin stuck) (cycleFrom . snd >=> throwIO . GearCycle)
  takeMVar result >>= valueOf . Use >>= evaluate
-- Copies of it would make different code of equal flows, and so different keys.
{-# NOINLINE runFlow #-}

noKey :: Fingerprint
noKey = Fingerprint 0 0

-- | The key of what stands at a position of a scope, and has these inputs.
keyAt :: Run -> Scope -> Int -> [Origin] -> Fingerprint
keyAt run scope position origins = case keys run of
  Nothing -> noKey
  Just keys -> combinedKey keys (scopeKey scope : Fingerprint 0 (fromIntegral position) : map originDigest origins)

newScope :: Run -> Fingerprint -> [Int] -> IO Scope
newScope run key causes = do
  (first, positions) <- (,) <$> readIORef (numbers run) <*> newIORef 0
  pure $! Scope key causes first positions Nothing

count :: IORef Int -> IO Int
count counter = readIORef counter >>= \ !n -> n <$ (writeIORef counter $! n + 1)

wire :: Run -> Scope -> Flow a -> IO a
wire run scope flow = case flow of
  Done value -> pure value
  Then first next -> wire run scope first >>= wire run scope . next
  Knot tie | Just _ <- postponed scope -> fixIO (wire run scope . tie)
  Knot tie -> do
    later <- newIORef []
    result <- fixIO (wire run scope {postponed = Just later} . tie)
    result <$ (readIORef later >>= sequence_ . reverse)
  Wire name code inputs -> place run scope name inputs (startGear run scope name code)
  Goto inputs -> place run scope "goto" inputs (startGoto run scope)

-- | What starts a gear, given its cell, its number, its key, where its inputs came from and what they give.
type Start input a = Cell a -> Int -> Fingerprint -> [Origin] -> input -> IO ()

place :: Run -> Scope -> String -> Inputs input -> Start input a -> IO (Gear a)
place run scope name inputs start = do
  number <- count (numbers run)
  position <- count (positions scope)
  let sources = cellsOf inputs
  cell <- newCell (Maker (numbers run) number name sources)
  let await = gather run sources [] $ \origins ->
        valueOf inputs >>= (start cell number $! keyAt run scope position origins) origins
  case postponed scope of
    Nothing -> await >> when (position `rem` wiringBatch == wiringBatch - 1) (giveWay (crew run))
    Just later -> do
      modifyIORef' (knotted run) (IntMap.insert number (SomeCell cell))
      whenFilled cell (modifyIORef' (knotted run) (IntMap.delete number))
      modifyIORef' later (await :)
  pure $! Whole cell
{-# INLINE place #-}

-- | After wiring this many gears it lets them run, so that the cells of a long flow can die young.
wiringBatch :: Int
wiringBatch = 256

-- | Waits for one cell after another.
gather :: Run -> [SomeCell] -> [Origin] -> ([Origin] -> IO ()) -> IO ()
gather _ [] origins ready = ready origins
gather run sources@(SomeCell cell : others) origins ready = contents cell >>= \case
  Filled _ origin -> (gather run others $! if tracksOrigins run then origin : origins else origins) ready
  awaited -> checkOwn run awaited >> whenFilled cell (gather run sources origins ready)

tracksOrigins :: Run -> Bool
tracksOrigins run = tracing run || isJust (keys run)

checkOwn :: Run -> Contents a -> IO ()
checkOwn run (Awaited maker) | makerFlow maker /= numbers run = throwIO (ForeignGear (makerName maker))
checkOwn _ _ = pure ()

-- | A thunk that holds values and no cell, so that it can go to another node.
valueOf :: Inputs a -> IO a
valueOf (Given value) = pure value
valueOf (Use (Whole cell)) = contents cell >>= \case
  Filled value _ -> pure value
  Awaited maker -> throwIO (ForeignGear (makerName maker))
valueOf (Use (Part pick cell)) = pick <$> valueOf (Use (Whole cell))
valueOf (Mapped f inputs) = f <$> valueOf inputs
valueOf (Combined f left right) = liftM2 f (valueOf left) (valueOf right)

startGear :: (Typeable a, NFData a) => Run -> Scope -> String -> Code input a -> Start input a
startGear run scope name code cell number key origins input = case code of
  Pure -> compute (crew run) (job (evaluatePure run input))
  Effect -> perform (crew run) (job ((\value -> Outcome value Performed 0 Nothing) <$> (input >>= evaluate . force)))
  where
    sources = map originNumber origins
    causes = if any (>= firstNumber scope) sources then [] else scopeCauses scope
    job body = do
      runs <- newIORef 0
      let !step = Step name number sources causes key runs
      outcome@Outcome {outcomeValue = value} <- case layer run of
        Layer wrap -> wrap step (modifyIORef' runs (+ 1) >> body)
      digest <- maybe (pure noKey) (\keys -> outcomeKey keys step outcome) (keys run)
      pure (fill cell value (Origin number digest))

evaluatePure :: NFData a => Run -> a -> IO (Outcome a)
evaluatePure run result
  | tracing run = evaluateAnywhere $ unsafeDupablePerformIO $ do
      value <- evaluate (force result)
      node <- evaluatedOn
      pure (Outcome value Computed node Nothing)
  | otherwise = (\value -> Outcome value Computed 0 Nothing) <$> evaluateAnywhere (force result)

-- | The choice is a job, since it may take long.
startGoto :: Run -> Scope -> Start (Flow (Gear a)) a
startGoto run outer cell number key origins choice = compute (crew run) (follow <$> evaluate choice)
  where
    causes = if null origins then scopeCauses outer else map originNumber origins
    follow flow = do
      scope <- newScope run key causes
      wire run scope flow >>= \result -> case result of
        Whole target -> contents target >>= checkOwn run >> merge cell target (waitsFor target)
        Part _ target -> waitsFor target >> gather run [SomeCell target] [] (copy scope result)
    waitsFor :: Cell b -> IO ()
    waitsFor target = awaitFrom cell (Maker (numbers run) number "goto" [SomeCell target])
    -- Which part was picked depends on the scope.
    copy scope result source = do
      value <- valueOf (Use result)
      fill cell value (Origin (maybe number originNumber (listToMaybe source)) (keyAt run scope (-1) source))

-- | When nothing runs, each empty cell waits for another. The names of the cycle that this one leads to.
cycleFrom :: SomeCell -> IO [String]
cycleFrom first = go IntSet.empty [] [first]
  where
    go _ path [] = pure (reverse (map makerName path))
    go seen path (SomeCell cell : others) = contents cell >>= \case
      Filled _ _ -> go seen path others
      Awaited maker@Maker {makerNumber = number}
        | number `IntSet.member` seen -> pure (map makerName (dropWhile ((/= number) . makerNumber) (reverse path)))
        | otherwise -> go (IntSet.insert number seen) (maker : path) (makerInputs maker)
