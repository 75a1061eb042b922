-- | What a trace knows of a run, and the words in which it says so.
module Control.Gear.Trace.Record
  ( Record (..), Ending (..), Trace (..), Edge (..), newTrace, duration, isCritical, caption, remark, showTime, legible
  ) where

import Data.Char (GeneralCategory (..), generalCategory, showLitChar)
import Data.Containers.ListUtils (nubInt)
import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import Data.List (foldl', intercalate, sortOn)
import Numeric (showFFloat)

-- | One gear. Times are seconds from the start of the flow.
data Record = Record
  { name :: String
  , inputs, causes :: ![Int]
  , started, ended :: !Double
  , attempts, node :: !Int
  , ending :: !Ending
  }

-- | How a gear ended.
data Ending = Finished | FromCheckpoint | StoodIn | Cancelled | Failed String

-- | One gear waited for another: for its result, or because a @goto@ did.
data Edge = Edge {from, to :: !Int, carriesData :: !Bool, onCriticalPath :: !Bool}

-- | A run. Each gear comes after those that it waited for, and so does each edge.
data Trace = Trace
  { gears :: [(Int, Record)]
  , edges :: [Edge]
  , criticalPath :: IntMap (Maybe Int) -- ^ The chain of gears whose times add up to most, each with the one before.
  , criticalTime :: Double
  }

-- | From the records, by the numbers of their gears.
newTrace :: IntMap Record -> Trace
newTrace records = Trace {gears, edges, criticalPath, criticalTime}
  where
    gears = sortOn (started . snd) (IntMap.toList records)
    awaited record = filter (`IntMap.member` records) (nubInt (inputs record ++ causes record))
    edges =
      [ Edge from to (IntMap.member from used) (IntMap.lookup to criticalPath == Just (Just from))
      | (to, record) <- gears, let used = IntMap.fromList (map (,()) (inputs record)), from <- awaited record ]
    longest = foldl' extend IntMap.empty gears
    extend known (number, record) = case slowest known (awaited record) of
      (!time, before) -> let !total = time + duration record in IntMap.insert number (total, before) known
    slowest known numbers =
      maximum ((0, Nothing) : [(time, Just it) | it <- numbers, Just (time, _) <- [IntMap.lookup it known]])
    (criticalTime, final) = slowest longest (IntMap.keys longest)
    criticalPath = IntMap.fromList (back final)
    back = maybe [] (\number -> let before = snd (longest IntMap.! number) in (number, before) : back before)

-- | In seconds.
duration :: Record -> Double
duration record = ended record - started record

-- | Whether the gear of that number is on the critical path.
isCritical :: Trace -> Int -> Bool
isCritical trace number = number `IntMap.member` criticalPath trace

-- | The line under a gear's name.
caption :: Record -> String
caption record = intercalate ", " (showTime (duration record) : ("node " ++ show (node record)) : tries ++ how)
  where
    tries = [show (attempts record) ++ " attempts" | attempts record > 1]
    how = case ending record of
      Finished -> []
      other -> [takeWhile (/= ':') (remark other)]

-- | In words.
remark :: Ending -> String
remark Finished = "finished"
remark FromCheckpoint = "restored"
remark StoodIn = "replaced"
remark Cancelled = "cancelled"
remark (Failed why) = "failed: " ++ take 200 why

-- | Seconds, with two or three digits.
showTime :: Double -> String
showTime seconds
  | seconds >= 0.9995 = scaled seconds " s"
  | seconds >= 0.9995e-3 = scaled (seconds * 1e3) " ms"
  | otherwise = show (round (seconds * 1e6) :: Int) ++ " µs"
  where
    scaled amount unit = if amount < 10 then showFFloat (Just 1) amount unit else show (round amount :: Int) ++ unit

-- | Spells out control characters, and those that UTF-8 cannot hold.
legible :: String -> String
legible = foldr spell ""
  where
    spell character
      | generalCategory character `elem` [Control, Surrogate] = showLitChar character
      | otherwise = (character :)
