-- | Recording when and where each gear ran.
module Control.Gear.Trace (traced) where

import Control.Exception
import Control.Gear.Meta
import Control.Gear.Trace.Dot
import Control.Gear.Trace.Page
import Control.Gear.Trace.Record
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import Data.List (isSuffixOf)
import GHC.Clock (getMonotonicTime)
import System.IO

-- | Draws the flow when it ends, even if it fails: as a web page, or for Graphviz if the path ends in @.dot@.
traced :: FilePath -> Meta
traced path = mempty {withLayer = recording, isTracing = True}
  where
    recording :: (Layer -> IO r) -> IO r
    recording run = do
      -- A path that cannot be written should not come to light only after a long run.
      write ""
      (begin, records) <- (,) <$> getMonotonicTime <*> newIORef []
      let draw = readIORef records >>= write . render . newTrace . IntMap.fromListWith again . reverse
      result <- run (Layer (record begin records)) `onException` try @IOException draw
      result <$ draw
    render = if ".dot" `isSuffixOf` path then toDot else toPage
    write text = withFile path WriteMode $ \file -> hSetEncoding file utf8 >> hPutStr file text
    -- A gear is recorded once for each attempt if what retries it is outside this.
    again later earlier = later {started = started earlier, attempts = max (attempts later) (attempts earlier + 1)}

record :: Double -> IORef [(Int, Record)] -> Step -> IO (Outcome a) -> IO (Outcome a)
record begin records step body = mask $ \restore -> do
  started <- subtract begin <$> getMonotonicTime
  outcome <- try (restore body)
  ended <- subtract begin <$> getMonotonicTime
  attempts <- readIORef (stepRuns step)
  let !entry = Record
        { name = stepName step, inputs = stepInputs step, causes = stepCauses step, started, ended, attempts
        , node = either (const 0) outcomeNode outcome, ending = either failure (success . outcomeSource) outcome }
  atomicModifyIORef' records (\earlier -> ((stepNumber step, entry) : earlier, ()))
  either throwIO pure outcome
  where
    failure e = maybe (Failed (displayException e)) (\(SomeAsyncException _) -> Cancelled) (fromException e)
    success Restored = FromCheckpoint
    success Replaced = StoodIn
    success _ = Finished
